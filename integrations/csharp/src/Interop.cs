using System;
using System.Runtime.InteropServices;
using System.Text;
using ParticleFx.Native;

namespace ParticleFx
{
    /// <summary>Why a call did nothing. Its message names the cause and the cure.</summary>
    public sealed class ParticleException : Exception
    {
        internal ParticleException(ParticleStatus status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>What sort of failure it is.</summary>
        public ParticleStatus Status { get; }
    }

    /// <summary>Something of the library's. It is freed once, when it is disposed of or collected.</summary>
    public abstract class Resource : IDisposable
    {
        readonly OwnedHandle handle;

        internal Resource(IntPtr pointer, Action<IntPtr> free)
        {
            handle = new OwnedHandle(pointer, free);
        }

        /// <summary>Its pointer, for the calls of <see cref="NativeMethods"/> that have no method here.</summary>
        public SafeHandle Handle => handle;

        /// <summary>Frees it, as soon as any call on it has ended. Doing so again does nothing.</summary>
        public void Dispose() => handle.Dispose();

        internal Lease Borrow() => new Lease(handle);

        sealed class OwnedHandle : SafeHandle
        {
            readonly Action<IntPtr> free;

            public OwnedHandle(IntPtr pointer, Action<IntPtr> free) : base(IntPtr.Zero, true)
            {
                this.free = free;
                SetHandle(pointer);
            }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                free(handle);
                return true;
            }
        }
    }

    // Keeps a handle, and the arrays that it has lent, from being freed or refilled by another thread.
    unsafe struct Lease : IDisposable
    {
        readonly SafeHandle handle;

        public Lease(SafeHandle handle)
        {
            var added = false;
            handle.DangerousAddRef(ref added);
            System.Threading.Monitor.Enter(handle);
            this.handle = handle;
        }

        public ParticleEffect* Effect => (ParticleEffect*)handle.DangerousGetHandle();
        public ParticlePlay* Play => (ParticlePlay*)handle.DangerousGetHandle();

        public void Dispose()
        {
            System.Threading.Monitor.Exit(handle);
            handle.DangerousRelease();
        }
    }

    static unsafe class Interop
    {
        [ThreadStatic] static byte[] scratch;

        public static void Check(ParticleStatus status)
        {
            if (status != ParticleStatus.Ok) throw new ParticleException(status, Text(NativeMethods.particle_last_error()));
        }

        public static string Text(byte* utf8)
        {
            var length = 0;
            while (utf8[length] != 0) length++;
            return Encoding.UTF8.GetString(utf8, length);
        }

        // It ends in a NUL, and lasts until this thread's next call. So a name makes no garbage.
        public static byte[] Utf8(string name)
        {
            if (name == null) throw new ArgumentNullException(nameof(name));
            Reserve(ref scratch, Encoding.UTF8.GetMaxByteCount(name.Length) + 1);
            scratch[Encoding.UTF8.GetBytes(name, 0, name.Length, scratch, 0)] = 0;
            return scratch;
        }

        public static void Reserve<T>(ref T[] array, int count)
        {
            if (array == null || array.Length < count) array = new T[count + count / 2];
        }

        // `T` must have the layout of the library's record.
        public static int Copy<T>(void* items, UIntPtr count, int itemSize, ref T[] array) where T : struct
        {
            var length = (int)count;
            Reserve(ref array, length);
            var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            Buffer.MemoryCopy(items, (void*)pin.AddrOfPinnedObject(), (long)array.Length * itemSize, (long)length * itemSize);
            pin.Free();
            return length;
        }
    }
}

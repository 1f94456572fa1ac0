using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using ParticleFx.Native;
using static ParticleFx.Interop;
using static ParticleFx.Native.NativeMethods;

namespace ParticleFx
{
    /// <summary>A compiled system, with its sprites. Its plays go on once it is disposed of.</summary>
    public sealed unsafe class Effect : Resource
    {
        Effect(ParticleEffect* effect) : base((IntPtr)effect, pointer => particle_effect_free((ParticleEffect*)pointer))
        {
            var info = new ParticleEffectInfo { size = (uint)sizeof(ParticleEffectInfo) };
            Check(particle_effect_info(effect, &info));
            Dimensions = (int)info.dimensions;
            WorldSize = info.world_size;
            DurationMs = (int)info.duration_ms;
            Loops = info.loops != 0;
            Emitters = Texts(info.emitter_count, (index, text) => particle_effect_emitter(effect, index, text));
            Warnings = Texts(info.warning_count, (index, text) => particle_effect_warning(effect, index, text));
            Parameters = Texts(info.param_count, (index, text) =>
            {
                var param = new ParticleParam { size = (uint)sizeof(ParticleParam) };
                var status = particle_effect_param(effect, index, &param);
                *text = param.name;
                return status;
            });
        }

        delegate ParticleStatus TextGetter(uint index, byte** text);

        public int Dimensions { get; }

        /// <summary>The length of its field's longest side, at a scale of 1.</summary>
        public float WorldSize { get; }

        public int DurationMs { get; }
        public bool Loops { get; }

        /// <summary>Their names, by the index that a particle or an event gives.</summary>
        public IReadOnlyList<string> Emitters { get; }

        public IReadOnlyList<string> Parameters { get; }

        /// <summary>Why any sprite or mesh could not be used.</summary>
        public IReadOnlyList<string> Warnings { get; }

        /// <summary>Loads a system.json, and the sprites beside it.</summary>
        public static Effect Load(string path)
        {
            var folder = Path.GetDirectoryName(Path.GetFullPath(path)) + Path.DirectorySeparatorChar;
            return Load(File.ReadAllBytes(path), name => File.Exists(folder + name) ? File.ReadAllBytes(folder + name) : null);
        }

        /// <summary><paramref name="readFile"/> gives the bytes at a path from the system's folder, or null.</summary>
        public static Effect Load(byte[] json, Func<string, byte[]> readFile = null)
        {
            if (json == null) throw new ArgumentNullException(nameof(json));
            using (var reader = new FileReader(readFile))
            {
                ParticleEffect* pointer;
                fixed (byte* bytes = json)
                {
                    Check(particle_effect_load(bytes, (UIntPtr)json.Length, FileReader.Callback, reader.Token, &pointer));
                }
                if (reader.Failure == null) return new Effect(pointer);
                particle_effect_free(pointer);
                reader.Failure.Throw();
                return null;
            }
        }

        /// <summary>Copies the one texture that its plays' geometry refers to. Its first row is at v = 0.</summary>
        public Picture CopyAtlas()
        {
            using (var lease = Borrow())
            {
                var atlas = new ParticlePicture { size = (uint)sizeof(ParticlePicture) };
                Check(particle_effect_atlas(lease.Effect, &atlas));
                var picture = new Picture((int)atlas.width, (int)atlas.height);
                Marshal.Copy((IntPtr)atlas.pixels, picture.Pixels, 0, picture.Pixels.Length);
                return picture;
            }
        }

        /// <summary>Starts a play. The preview's seed is 0.</summary>
        public Play Play(ulong seed = 0, PlayFlags flags = PlayFlags.None, uint maxParticles = 10000)
        {
            using (var lease = Borrow())
            {
                var options = new ParticlePlayOptions
                {
                    size = (uint)sizeof(ParticlePlayOptions), flags = (uint)flags, seed = seed, max_particles = maxParticles,
                };
                ParticlePlay* play;
                Check(particle_play_new(lease.Effect, &options, &play));
                return new Play(play);
            }
        }

        static string[] Texts(uint count, TextGetter get)
        {
            var texts = new string[count];
            for (uint index = 0; index < count; index++)
            {
                byte* text;
                Check(get(index, &text));
                texts[index] = Text(text);
            }
            return texts;
        }

        // Ahead-of-time compilers know this attribute by its name, and call back only to a static method that has it.
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }

        // An exception must not pass through the library, so it is kept until that has returned.
        sealed class FileReader : IDisposable
        {
            public static readonly particle_effect_load_read_file_delegate Callback = Read;
            public ExceptionDispatchInfo Failure;
            readonly Func<string, byte[]> readFile;
            GCHandle self;
            GCHandle lastFile;

            public FileReader(Func<string, byte[]> readFile)
            {
                this.readFile = readFile;
                self = GCHandle.Alloc(this);
            }

            public void* Token => (void*)GCHandle.ToIntPtr(self);

            public void Dispose()
            {
                Unpin();
                self.Free();
            }

            [MonoPInvokeCallback(typeof(particle_effect_load_read_file_delegate))]
            static void* Read(void* token, byte* path, UIntPtr* length)
            {
                var reader = (FileReader)GCHandle.FromIntPtr((IntPtr)token).Target;
                reader.Unpin();
                try
                {
                    var bytes = reader.Failure == null ? reader.readFile?.Invoke(Text(path)) : null;
                    if (bytes == null) return null;
                    reader.lastFile = GCHandle.Alloc(bytes, GCHandleType.Pinned);
                    *length = (UIntPtr)bytes.Length;
                    return (void*)reader.lastFile.AddrOfPinnedObject();
                }
                catch (Exception failure)
                {
                    reader.Failure = ExceptionDispatchInfo.Capture(failure);
                    return null;
                }
            }

            void Unpin()
            {
                if (lastFile.IsAllocated) lastFile.Free();
            }
        }
    }
}

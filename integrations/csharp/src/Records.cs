using System;
using System.Runtime.InteropServices;
using ParticleFx.Native;

namespace ParticleFx
{
    /// <summary>A point, a direction or a colour. The world is right-handed, with y up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    /// <summary>A quaternion. All zero is no turn.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Quat
    {
        public float X, Y, Z, W;
    }

    /// <summary>As <see cref="ParticleVertex"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vertex
    {
        public Vec3 Position;
        public float R, G, B, A;
        public float U, V;
    }

    /// <summary>As <see cref="ParticleSample"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Particle
    {
        public Vec3 Position, Velocity, Color;
        public float Size, Opacity, Stretch, AgeMs, Life;
        public int Emitter;
    }

    /// <summary>As <see cref="ParticleLight"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Light
    {
        public Vec3 Position;
        public float Radius;
        public Vec3 Color;
        public float Intensity;
    }

    /// <summary>What can happen to a particle.</summary>
    [Flags]
    public enum EventKinds : uint
    {
        None = 0,
        Birth = NativeMethods.PARTICLE_EVENT_BIRTH,
        Collision = NativeMethods.PARTICLE_EVENT_COLLISION,
        Death = NativeMethods.PARTICLE_EVENT_DEATH,
    }

    /// <summary>As <see cref="ParticleEvent"/>.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 64)]
    public struct Event
    {
        public double TimeMs;
        public ulong Id;
        public EventKinds Kind;
        public int Emitter;
        public Vec3 Position, Velocity, Normal;
    }

    /// <summary>As <see cref="ParticlePlayOptions.flags"/>.</summary>
    [Flags]
    public enum PlayFlags : uint
    {
        None = 0,
        Prewarm = NativeMethods.PARTICLE_PLAY_PREWARM,
        Periodic = NativeMethods.PARTICLE_PLAY_PERIODIC,
        Stopped = NativeMethods.PARTICLE_PLAY_STOPPED,
        WorldSpace = NativeMethods.PARTICLE_PLAY_WORLD_SPACE,
        LocalSpace = NativeMethods.PARTICLE_PLAY_LOCAL_SPACE,
    }

    /// <summary>A camera, as <see cref="ParticleView"/>.</summary>
    public unsafe struct View
    {
        internal ParticleView Native;

        /// <summary>Looks straight at the xy plane.</summary>
        public static View Planar(float pixelsPerUnit) => Parallel(new Vec3(1, 0), new Vec3(0, 1), pixelsPerUnit);

        public static View Parallel(Vec3 right, Vec3 up, float pixelsPerUnit)
        {
            var view = new ParticleView { size = (uint)sizeof(ParticleView), pixels_per_unit = pixelsPerUnit };
            *(Vec3*)view.right = right;
            *(Vec3*)view.up = up;
            return new View { Native = view };
        }

        /// <summary><paramref name="fieldOfView"/> is vertical, in radians.</summary>
        public static View Perspective(Vec3 eye, Vec3 right, Vec3 up, float fieldOfView, int pixelHeight)
        {
            var view = Parallel(right, up, pixelHeight / 2f / (float)Math.Tan(fieldOfView / 2)).Native;
            view.flags = NativeMethods.PARTICLE_VIEW_PERSPECTIVE;
            *(Vec3*)view.eye = eye;
            return new View { Native = view };
        }
    }

    /// <summary>A solid of the game's world, as <see cref="ParticleCollider"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Collider
    {
        ParticleCollider native;

        public static Collider Plane(Vec3 point, Vec3 normal) => Of(NativeMethods.PARTICLE_SHAPE_PLANE, point, normal);

        public static Collider Sphere(Vec3 centre, float radius) =>
            Of(NativeMethods.PARTICLE_SHAPE_SPHERE, centre, default(Vec3), radius);

        public static Collider Box(Vec3 centre, Vec3 size, Quat rotation = default(Quat)) =>
            Of(NativeMethods.PARTICLE_SHAPE_BOX, centre, size, 0, rotation);

        public static Collider Capsule(Vec3 from, Vec3 to, float radius) =>
            Of(NativeMethods.PARTICLE_SHAPE_CAPSULE, from, to, radius);

        static Collider Of(uint shape, Vec3 position, Vec3 vector, float radius = 0, Quat rotation = default(Quat))
        {
            var made = new ParticleCollider { size = (uint)sizeof(ParticleCollider), shape = shape, radius = radius };
            *(Vec3*)made.position = position;
            *(Vec3*)made.vector = vector;
            *(Quat*)made.rotation = rotation;
            return new Collider { native = made };
        }
    }

    /// <summary>
    /// A frame, as <see cref="ParticleGeometry"/>. Reuse it: its arrays are longer than their counts, and grow to fit.
    /// </summary>
    public sealed class Geometry
    {
        public Vertex[] Vertices = new Vertex[0];
        public int VertexCount;
        public uint[] Indices = new uint[0];
        public int IndexCount;
        public Light[] Lights = new Light[0];
        public int LightCount;
    }

    /// <summary>Premultiplied sRGB and alpha, four bytes a pixel.</summary>
    public sealed class Picture
    {
        internal Picture(int width, int height)
        {
            Width = width;
            Height = height;
            Pixels = new byte[width * height * 4];
        }

        public int Width { get; }
        public int Height { get; }
        public byte[] Pixels { get; }
    }
}

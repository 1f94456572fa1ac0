using System;
using ParticleFx.Native;
using static ParticleFx.Interop;
using static ParticleFx.Native.NativeMethods;

namespace ParticleFx
{
    /// <summary>One play of an effect. Once the arrays that it is given have grown to fit, it makes no garbage.</summary>
    public sealed unsafe class Play : Resource
    {
        internal Play(ParticlePlay* play) : base((IntPtr)play, pointer => particle_play_free((ParticlePlay*)pointer)) { }

        public double ClockMs => State().clock_ms;
        public int LiveCount => (int)State().live_count;

        /// <summary>Whether nothing is left to draw, and nothing more will be born.</summary>
        public bool IsFinished => (State().flags & PARTICLE_STATE_FINISHED) != 0;

        /// <summary>Moves time on.</summary>
        public void Step(double dtMs)
        {
            using (var lease = Borrow()) Check(particle_play_step(lease.Play, dtMs));
        }

        /// <summary>Goes to any time, with no events.</summary>
        public void Seek(double timeMs)
        {
            using (var lease = Borrow()) Check(particle_play_seek(lease.Play, timeMs));
        }

        /// <summary>Starts again from time 0, and keeps its placement, parameters and colliders.</summary>
        public void Restart(ulong seed)
        {
            using (var lease = Borrow()) Check(particle_play_restart(lease.Play, seed));
        }

        /// <summary>Ceases to emit. Live particles play out.</summary>
        public void Stop()
        {
            using (var lease = Borrow()) Check(particle_play_stop(lease.Play));
        }

        /// <summary>Emits again.</summary>
        public void Resume()
        {
            using (var lease = Borrow()) Check(particle_play_resume(lease.Play));
        }

        /// <summary>Puts its anchor at a point. A teleport leaves no particles along the way.</summary>
        public void Place(Vec3 position, Quat rotation = default(Quat), float scale = 1, bool teleport = false)
        {
            var placement = new ParticlePlacement { size = (uint)sizeof(ParticlePlacement), scale = scale };
            placement.flags = teleport ? PARTICLE_PLACE_TELEPORT : 0;
            *(Vec3*)placement.position = position;
            *(Quat*)placement.rotation = rotation;
            using (var lease = Borrow()) Check(particle_play_place(lease.Play, &placement));
        }

        /// <summary>Sets a parameter that is a number.</summary>
        public void Set(string name, double value)
        {
            using (var lease = Borrow())
            fixed (byte* utf8 = Utf8(name)) Check(particle_play_set_number(lease.Play, utf8, value));
        }

        /// <summary>Sets a point, a vector or a colour.</summary>
        public void Set(string name, Vec3 value)
        {
            using (var lease = Borrow())
            fixed (byte* utf8 = Utf8(name)) Check(particle_play_set_vector(lease.Play, utf8, value.X, value.Y, value.Z));
        }

        /// <summary>Puts a parameter back to its default.</summary>
        public void Unset(string name)
        {
            using (var lease = Borrow())
            fixed (byte* utf8 = Utf8(name)) Check(particle_play_unset(lease.Play, utf8));
        }

        /// <summary>A parameter's value now. A number is in all three parts.</summary>
        public Vec3 Get(string name)
        {
            var value = stackalloc double[3];
            using (var lease = Borrow())
            fixed (byte* utf8 = Utf8(name)) Check(particle_play_get(lease.Play, utf8, value));
            return new Vec3((float)value[0], (float)value[1], (float)value[2]);
        }

        /// <summary>Gives birth to an emitter's particles now, and returns how many. What is null is as authored.</summary>
        public int Emit(
            string emitter, uint? count = null, Vec3? position = null, Vec3? velocity = null, Vec3? direction = null,
            Vec3? color = null)
        {
            var options = new ParticleEmitOptions { size = (uint)sizeof(ParticleEmitOptions), count = count ?? 0 };
            options.flags = (count.HasValue ? PARTICLE_EMIT_COUNT : 0)
                | Give(position, options.position, PARTICLE_EMIT_POSITION)
                | Give(velocity, options.velocity, PARTICLE_EMIT_VELOCITY)
                | Give(direction, options.direction, PARTICLE_EMIT_DIRECTION)
                | Give(color, options.color, PARTICLE_EMIT_COLOR);
            uint born;
            using (var lease = Borrow())
            fixed (byte* utf8 = Utf8(emitter)) Check(particle_play_emit(lease.Play, utf8, &options, &born));
            return (int)born;
        }

        /// <summary>Replaces the game's colliders. They may take the place of the effect's own too.</summary>
        public void SetColliders(Collider[] colliders, bool replaceAuthored = false)
        {
            if (colliders == null) throw new ArgumentNullException(nameof(colliders));
            var flags = replaceAuthored ? PARTICLE_COLLIDERS_REPLACE : 0;
            using (var lease = Borrow())
            fixed (Collider* first = colliders)
            {
                Check(particle_play_set_colliders(lease.Play, (ParticleCollider*)first, (UIntPtr)colliders.Length, flags));
            }
        }

        /// <summary>Chooses the kinds of event that <see cref="CopyEvents"/> gives.</summary>
        public void Listen(EventKinds kinds)
        {
            using (var lease = Borrow()) Check(particle_play_listen(lease.Play, (uint)kinds));
        }

        /// <summary>Copies the events of the last step, and returns how many. The array may be null, and grows.</summary>
        public int CopyEvents(ref Event[] events)
        {
            using (var lease = Borrow())
            {
                ParticleEvent* items;
                UIntPtr count;
                Check(particle_play_events(lease.Play, &items, &count));
                return Copy(items, count, sizeof(Event), ref events);
            }
        }

        /// <summary>The same for the live particles.</summary>
        public int CopyParticles(ref Particle[] particles)
        {
            using (var lease = Borrow())
            {
                ParticleSample* items;
                UIntPtr count;
                Check(particle_play_particles(lease.Play, &items, &count));
                return Copy(items, count, sizeof(Particle), ref particles);
            }
        }

        /// <summary>Fills <paramref name="geometry"/> with what a camera sees now.</summary>
        public void Draw(View view, Geometry geometry)
        {
            if (geometry == null) throw new ArgumentNullException(nameof(geometry));
            using (var lease = Borrow())
            {
                var lent = new ParticleGeometry { size = (uint)sizeof(ParticleGeometry) };
                Check(particle_play_geometry(lease.Play, &view.Native, &lent));
                geometry.VertexCount = Copy(lent.vertices, lent.vertex_count, sizeof(Vertex), ref geometry.Vertices);
                geometry.IndexCount = Copy(lent.indices, lent.index_count, sizeof(uint), ref geometry.Indices);
                geometry.LightCount = Copy(lent.lights, lent.light_count, sizeof(Light), ref geometry.Lights);
            }
        }

        static uint Give(Vec3? value, float* field, uint flag)
        {
            *(Vec3*)field = value.GetValueOrDefault();
            return value.HasValue ? flag : 0;
        }

        ParticlePlayState State()
        {
            var state = new ParticlePlayState { size = (uint)sizeof(ParticlePlayState) };
            using (var lease = Borrow()) Check(particle_play_state(lease.Play, &state));
            return state;
        }
    }
}

// Usage: Tests.exe THRUSTER.json GOLDEN_FOLDER    Runs the tests
//        Tests.exe --samples SYSTEM.json SEED MS...    Prints the particles, as the C program `samples` does
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using ParticleFx;
using ParticleFx.Native;

static class Tests
{
    static string thruster;
    static string golden;

    static void Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        if (args[0] == "--samples")
        {
            PrintSamples(args[1], ulong.Parse(args[2]), args.Skip(3).Select(double.Parse).ToArray());
            return;
        }
        thruster = args[0];
        golden = args[1];
        var tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (var test in tests) test.Invoke(null, null);
        Console.WriteLine($"The C# binding passed {tests.Length} tests");
    }

    static void PrintSamples(string path, ulong seed, double[] times)
    {
        Func<float, string> exact = number => ((double)number).ToString("G17");
        Func<Vec3, string> list = it => $"[{exact(it.X)},{exact(it.Y)},{exact(it.Z)}]";
        Particle[] particles = null;
        using (var effect = Effect.Load(path))
        using (var play = effect.Play(seed))
        {
            foreach (var time in times)
            {
                play.Step(time - play.ClockMs);
                var count = play.CopyParticles(ref particles);
                foreach (var it in particles.Take(count))
                {
                    Console.WriteLine("{" + $"\"emitter\":\"{effect.Emitters[it.Emitter]}\",\"position\":{list(it.Position)},"
                        + $"\"velocity\":{list(it.Velocity)},\"color\":{list(it.Color)},\"ageMs\":{exact(it.AgeMs)},"
                        + $"\"size\":{exact(it.Size)},\"opacity\":{exact(it.Opacity)},\"stretch\":{exact(it.Stretch)}" + "}");
                }
            }
        }
    }

    static void Expect(bool holds)
    {
        if (!holds) throw new Exception("An expectation failed");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception($"No {typeof(T).Name} was thrown");
    }

    public static void RecordsHaveTheLibrarysLayout()
    {
        Expect(Marshal.SizeOf<Vertex>() == Marshal.SizeOf<ParticleVertex>());
        Expect(Marshal.SizeOf<Particle>() == Marshal.SizeOf<ParticleSample>());
        Expect(Marshal.SizeOf<Light>() == Marshal.SizeOf<ParticleLight>());
        Expect(Marshal.SizeOf<Event>() == Marshal.SizeOf<ParticleEvent>());
        Expect(Marshal.SizeOf<Collider>() == Marshal.SizeOf<ParticleCollider>());
    }

    public static void AParameterSteersAPlacedPlayWhoseGeometryLiesInItsAtlas()
    {
        using (var effect = Effect.Load(thruster))
        using (var play = effect.Play())
        {
            Expect(effect.Loops && effect.Parameters.Contains("throttle") && effect.Warnings.Count == 0);
            play.Place(new Vec3(1000, 0), scale: 0.1f);
            play.Step(1000);
            var atFull = play.LiveCount;
            play.Set("throttle", 0.25);
            play.Step(2000);
            Expect(play.Get("throttle").X == 0.25f && play.LiveCount < atFull);

            var geometry = new Geometry();
            play.Draw(View.Perspective(new Vec3(1000, 0, 20), new Vec3(1, 0), new Vec3(0, 1), 1, 720), geometry);
            Expect(geometry.VertexCount > 20 && geometry.IndexCount * 4 == geometry.VertexCount * 6);
            Expect(geometry.Indices.Take(geometry.IndexCount).Max() == geometry.VertexCount - 1);
            var vertices = geometry.Vertices.Take(geometry.VertexCount);
            Expect(vertices.All(it => Math.Abs(it.Position.X - 1000) < 20 && it.U > 0 && it.U < 1 && it.V > 0 && it.V < 1));
            Expect(effect.CopyAtlas().Pixels.Max() == 255);
        }
    }

    public static void AnEmittedParticleStrikesTheGamesCollider()
    {
        using (var effect = Effect.Load(thruster))
        using (var play = effect.Play(flags: PlayFlags.Stopped))
        {
            play.SetColliders(new[] { Collider.Sphere(new Vec3(900, 900), 1), Collider.Plane(new Vec3(5, 0), new Vec3(-1, 0)) });
            play.Listen(EventKinds.Collision);
            Expect(play.Emit("sparks", 1, position: new Vec3(-5, 0), velocity: new Vec3(2000, 0)) == 1);
            play.Step(50);
            Event[] events = null;
            Expect(play.CopyEvents(ref events) >= 1 && events[0].Kind == EventKinds.Collision);
            Expect(effect.Emitters[events[0].Emitter] == "sparks" && events[0].Normal.X == -1);
            play.Step(9000);
            Expect(play.IsFinished);
        }
    }

    public static void TheHostSuppliesFilesAndGetsItsOwnExceptionBack()
    {
        var path = Path.Combine(golden, "materials", "erosion_png.json");
        Expect(Effect.Load(path).Warnings.Count == 0);
        Expect(Effect.Load(File.ReadAllBytes(path)).Warnings[0].Contains(".png"));
        Throws<TimeoutException>(() => Effect.Load(File.ReadAllBytes(path), name => { throw new TimeoutException(); }));
    }

    public static void MistakesAreExceptionsWithTheirCures()
    {
        Expect(Throws<ParticleException>(() => Effect.Load(new byte[0])).Status == ParticleStatus.BadSystem);
        var play = Effect.Load(thruster).Play();
        Expect(Throws<ParticleException>(() => play.Set("throtlé", 1)).Message.Contains("throtlé"));
        Expect(Throws<ParticleException>(() => play.Step(double.NaN)).Status == ParticleStatus.BadArgument);
        Throws<ParticleException>(() => play.Draw(default(View), new Geometry()));
        Throws<ArgumentNullException>(() => play.Set(null, 1));
    }

    public static void DisposingIsSafeTwiceInAnyOrderAndDuringACall()
    {
        var effect = Effect.Load(thruster);
        var play = effect.Play(flags: PlayFlags.Prewarm);
        effect.Dispose();
        effect.Dispose();
        Throws<ObjectDisposedException>(() => effect.Play());
        var started = new ManualResetEventSlim();
        var drawer = new Thread(() => Throws<ObjectDisposedException>(() =>
        {
            for (var geometry = new Geometry(); ; started.Set()) play.Draw(View.Planar(4), geometry);
        }));
        drawer.Start();
        started.Wait();
        play.Dispose();
        drawer.Join();
    }

    public static unsafe void APlayThatIsDroppedIsFreed()
    {
        var pointer = IntPtr.Zero;
        // No stack of a thread that has ended can seem to refer to it.
        var maker = new Thread(() => pointer = Effect.Load(thruster).Play().Handle.DangerousGetHandle());
        maker.Start();
        maker.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect(NativeMethods.particle_play_stop((ParticlePlay*)pointer) == ParticleStatus.BadHandle);
    }

    public static void AFrameMakesNoGarbage()
    {
        var play = Effect.Load(thruster).Play(flags: PlayFlags.Periodic);
        var geometry = new Geometry();
        long before = 0;
        for (var frame = 0; frame < 400; frame++)
        {
            if (frame == 200) before = GC.GetAllocatedBytesForCurrentThread();
            play.Set("throttle", 1);
            play.Place(new Vec3(frame, 0));
            play.Step(16);
            play.Draw(View.Planar(4), geometry);
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before);
    }
}

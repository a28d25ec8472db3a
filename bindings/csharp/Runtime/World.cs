using System;
using System.Collections.Generic;
using Veld.Interop;

namespace Veld
{
    /// <summary>Something that the game may want to show or play. See <c>EventKind</c>.</summary>
    public struct WorldEvent
    {
        public EventKind Kind;
        /// <summary>The first count of steps at which it shows.</summary>
        public ulong Step;
        public AgentId Agent;
        /// <summary><c>AgentId.Nobody</c> if there is none.</summary>
        public AgentId Other;
        public string Name;
        /// <summary>Of a signal.</summary>
        public float Value;
        /// <summary>Of an order or a task.</summary>
        public Ticket Ticket;
        /// <summary>This and the next two are of <c>Agent</c>.</summary>
        public string Species;
        public Vec3 Position;
        public ulong UserData;
    }

    /// <summary>
    /// A living scene. Worlds share nothing, and each is for one calling thread at a time, but for
    /// the queries that say otherwise. What a callback throws comes out once the call that led to
    /// it is finished. A method that fills a list clears it first, and makes no garbage once the
    /// list is large enough.
    /// </summary>
    public unsafe partial class World : IDisposable
    {
        internal delegate Status Create(
            CWorldDef* def, CBehaviour* behaviours, int count, out IntPtr world);

        readonly Dictionary<long, string> names = new Dictionary<long, string>();
        readonly Callback log;
        readonly Callback jobs;
        Callback ground;
        Callback rayCast;

        public World(Scene scene, WorldOptions options = null)
            : this(Argument.NotNull(scene, nameof(scene)).Handle, options,
                Array.Empty<CustomBehaviour>(),
                (CWorldDef* def, CBehaviour* behaviours, int count, out IntPtr world) =>
                    Native.veld_world_create(scene.Handle, def, out world))
        {
        }

        /// <summary>
        /// <c>behaviours</c> are for a snapshot from bytes, whose scene names them.
        /// </summary>
        public World(
            Snapshot snapshot, WorldOptions options = null, params CustomBehaviour[] behaviours)
            : this(Argument.NotNull(snapshot, nameof(snapshot)).Handle, options, behaviours,
                (CWorldDef* def, CBehaviour* first, int count, out IntPtr world) =>
                    Native.veld_world_from_snapshot(snapshot.Handle, def, first, count, out world))
        {
        }

        internal World(
            Handle source, WorldOptions options, CustomBehaviour[] behaviours, Create create)
        {
            options = options ?? new WorldOptions();
            Callback[] rules = CustomBehaviour.RulesOf(behaviours);
            var tasks = new Tasks();
            log = Callback.For(options.Log);
            jobs = Callback.For(AdaptJobs(tasks, options.Jobs));
            using (var arena = new Arena())
            {
                CWorldDef def = Native.veld_default_world_def();
                def.Threads = options.Threads;
                def.Simd = arena.Copy(options.Simd);
                def.Jobs.Run = Trampolines.IfAny(jobs, Trampolines.Jobs);
                def.Jobs.User = Callback.UserOf(jobs);
                def.Allocator = options.Allocator;
                def.Log = Trampolines.LogOf(log);
                CBehaviour* first = CustomBehaviour.ToC(behaviours, arena);
                Status status = create(&def, first, behaviours.Length, out IntPtr pointer);
                Handle = new Handle(
                    status == Status.Ok ? pointer : IntPtr.Zero, Native.veld_world_destroy);
                Handle.Retain(source.Behaviours);
                Handle.Retain(rules);
                tasks.World = Handle;
                try
                {
                    Check(status);
                }
                catch
                {
                    Handle.Dispose();
                    throw;
                }
            }
        }

        /// <summary>Of the native library, such as "0.1.0".</summary>
        public static string Version => Utf8.Read(Native.veld_version());

        public WorldInfo Info
        {
            get
            {
                Check(Native.veld_world_get_info(Handle, out WorldInfo info));
                return info;
            }
        }

        internal Handle Handle { get; }

        /// <summary>Runs one step of 1 / <c>Info.Rate</c> seconds.</summary>
        public void Step() => CheckSteps(Native.veld_world_step(Handle));

        /// <summary>
        /// Runs the steps that so much game time holds, keeps the rest for the next call, and
        /// returns how many it ran. After a stall, time beyond <c>maxSteps</c> is dropped.
        /// </summary>
        public int Advance(double seconds, int maxSteps = 240)
        {
            CheckSteps(Native.veld_world_advance(Handle, seconds, maxSteps, out int steps));
            return steps;
        }

        /// <summary>What happened in the last <c>Step</c> or <c>Advance</c>.</summary>
        public void GetEvents(List<WorldEvent> events)
        {
            Check(Native.veld_world_events(Handle, out CEvent* first, out int count));
            Argument.NotNull(events, nameof(events)).Clear();
            for (CEvent* it = first; it != first + count; ++it)
            {
                events.Add(new WorldEvent
                {
                    Kind = it->Kind,
                    Step = it->Step,
                    Agent = it->Agent,
                    Other = it->Other,
                    Name = NameAt(it->Name),
                    Value = it->Value,
                    Ticket = (Ticket)it->Ticket,
                    Species = NameAt(it->Species),
                    Position = it->Position,
                    UserData = it->UserData,
                });
            }
            GC.KeepAlive(this);
        }

        /// <summary>
        /// A digest of every agent. One scene, seed and list of calls give one hash.
        /// </summary>
        public ulong Hash()
        {
            Check(Native.veld_world_hash(Handle, out ulong hash));
            return hash;
        }

        /// <summary>
        /// Adds all that another scene holds, but for its <c>world</c> element and map.
        /// </summary>
        public void Add(Scene scene) =>
            Check(Native.veld_world_add(Handle, RetainCallbacks(scene)));

        /// <summary>
        /// Swaps the rules and the level for those of a changed scene. Agents keep their ids and
        /// positions, and their vars and states by name. If it throws, the old rules go on.
        /// </summary>
        public void Reload(Scene scene) =>
            Check(Native.veld_world_reload(Handle, RetainCallbacks(scene)));

        /// <summary>A new scene, with every species, param and weight as it now stands.</summary>
        public Scene CopyScene()
        {
            Check(Native.veld_world_copy_scene(Handle, out IntPtr scene));
            return new Scene(scene, Handle.Behaviours);
        }

        /// <summary>Species with a <c>detail</c> think more slowly far from these.</summary>
        public void SetCameras(Items<Vec3> positions)
        {
            fixed (Vec3* first = positions.Array)
                Check(Native.veld_world_set_cameras(Handle, first, positions.Count));
        }

        /// <summary>What the world knows, as lines: by default every layer, everywhere.</summary>
        public void Draw(List<DebugLine> lines, DebugView? view = null)
        {
            DebugView given = view ?? DebugView.Default;
            Check(Native.veld_world_draw(Handle, &given, out DebugLine* first, out int count));
            Argument.NotNull(lines, nameof(lines)).Clear();
            for (int i = 0; i < count; ++i) lines.Add(first[i]);
            GC.KeepAlive(this);
        }

        /// <summary>From inside one of its callbacks this throws, and the world goes on.</summary>
        public void Dispose()
        {
            if (Handle.IsClosed) return;
            Status status = Native.veld_world_get_info(Handle, out WorldInfo _);
            if (status == Status.Busy) VeldException.Check(status);
            Handle.Dispose();
        }

        internal void Check(Status status) => Check(status, Array.Empty<Callback>());

        internal void CheckSteps(Status status) => Check(status, Handle.Behaviours);

        static Action<IntPtr, int> AdaptJobs(Tasks tasks, Action<Tasks> jobs)
        {
            if (jobs == null) return null;
            return (pointer, count) =>
            {
                tasks.Pointer = pointer;
                tasks.Count = count;
                jobs(tasks);
            };
        }

        void Check(Status status, Callback[] behaviours)
        {
            // What a callback threw is for the call that is still running.
            if (status == Status.Busy) VeldException.Check(status);
            Exception thrown = null;
            foreach (Callback behaviour in behaviours) behaviour.TakeException(ref thrown);
            ground?.TakeException(ref thrown);
            rayCast?.TakeException(ref thrown);
            jobs?.TakeException(ref thrown);
            log?.TakeException(ref thrown);
            Callback.Rethrow(thrown);
            VeldException.Check(status);
        }

        Handle RetainCallbacks(Scene scene)
        {
            Handle.Retain(Argument.NotNull(scene, nameof(scene)).Handle.Behaviours);
            return scene.Handle;
        }

        // Equal names of one world are one pointer.
        string NameAt(IntPtr text)
        {
            if (!names.TryGetValue((long)text, out string name))
                names.Add((long)text, name = Utf8.Read(text));
            return name;
        }
    }
}

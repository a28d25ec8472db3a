// Generated from include/veld/veld.h by `./dev bindings`. Do not edit.
using System;
using Veld.Interop;

namespace Veld
{
    public enum Status
    {
        Ok = 0,
        /// <summary>
        /// An unknown name, a number that is not finite, a broken scene or file, ...
        /// </summary>
        BadInput = 1,
        NullPointer = 2,
        /// <summary>The agent is dead, or the obstacle was removed.</summary>
        StaleId = 3,
        /// <summary>The world still runs.</summary>
        OutOfMemory = 4,
        /// <summary>The handle is in use by a call that has not returned.</summary>
        Busy = 5,
        /// <summary>A callback threw, or the system refused something such as a thread.</summary>
        Unexpected = 6,
    }

    public enum Edges
    {
        Open = 0,
        Wrap = 1,
        Wall = 2,
    }

    public enum Up
    {
        Y = 0,
        Z = 1,
    }

    public enum Severity
    {
        Error = 0,
        Warning = 1,
    }

    public enum TileMethod
    {
        /// <summary>Along the line of sight, never more than half a tile from it.</summary>
        Bresenham = 0,
        /// <summary>Along it too: the rarer kind of move divides the commoner into runs.</summary>
        Divmod = 1,
        /// <summary>Each coordinate moves toward the target's: diagonally, then straight.</summary>
        Basic = 2,
    }

    public enum EventKind
    {
        /// <summary>
        /// <c>name</c> is its first state, and <c>other</c> its parent if it was bred.
        /// </summary>
        Spawned = 0,
        /// <summary><c>name</c> is the new state.</summary>
        Entered = 1,
        /// <summary>
        /// <c>agent</c> sent the signal <c>name</c>, to <c>other</c> if it has a receiver.
        /// </summary>
        Signal = 2,
        /// <summary>
        /// Of the signal <c>name</c> that <c>other</c> sent, or else <c>name</c> is "".
        /// </summary>
        Died = 3,
        /// <summary>
        /// At the end of the path <c>name</c>, or at the goal of the state <c>name</c>.
        /// </summary>
        Arrived = 4,
        /// <summary>
        /// This and the next come from <c>navigate</c>, in the state <c>name</c>.
        /// </summary>
        Stuck = 5,
        NoWay = 6,
        /// <summary>It has landed at the end of the navmesh's link <c>name</c>.</summary>
        Crossed = 7,
        /// <summary>It has set out across that link.</summary>
        Crossing = 8,
        /// <summary>
        /// <c>name</c> is the order's. This and the next three have a <c>ticket</c>.
        /// </summary>
        OrderDone = 9,
        /// <summary><c>name</c> says why.</summary>
        OrderFailed = 10,
        /// <summary>A state waits for the game to do the task <c>name</c>.</summary>
        Task = 11,
        /// <summary>It waits no longer.</summary>
        TaskCancelled = 12,
        /// <summary>Its ground went with a tile of the navmesh, and it waits.</summary>
        GroundLost = 13,
        /// <summary>There is ground under it again.</summary>
        GroundFound = 14,
    }

    /// <summary>The things that can be drawn. Join them with <c>|</c>.</summary>
    [Flags]
    public enum Layers
    {
        /// <summary>Each agent's outline and heading.</summary>
        Bodies = 1,
        /// <summary>One second of travel.</summary>
        Velocities = 2,
        /// <summary>Ranges and fields of view.</summary>
        Senses = 4,
        /// <summary>The corners that those who <c>navigate</c> make for.</summary>
        Ways = 8,
        /// <summary>The targets and pulls of the agent given to <c>World.Explain</c>.</summary>
        Reasons = 16,
        /// <summary>The world's edges, obstacles, regions and paths.</summary>
        Scenery = 32,
        /// <summary>Walls, waypoints and the navmesh.</summary>
        Level = 64,
        All = 127,
    }

    public enum VolumeKind
    {
        /// <summary>Of <c>radius</c> round the origin.</summary>
        Ball = 0,
        /// <summary>
        /// Of the size <c>extent</c> round the origin, turned to the left by <c>degrees</c>.
        /// </summary>
        Box = 1,
        /// <summary>
        /// From the origin, as far as <c>extent</c> and within <c>degrees</c> in all round it.
        /// </summary>
        Cone = 2,
        /// <summary>From the origin along <c>extent</c>, with a <c>radius</c>.</summary>
        Segment = 3,
    }

    /// <summary>What a behaviour acts on. With nothing there, its rule is not called.</summary>
    public enum Reads
    {
        Nothing = 0,
        /// <summary>It takes <c>target</c> or <c>at</c>.</summary>
        Nearest = 1,
        /// <summary>
        /// It takes <c>target</c>, and gets as many as that sense's <c>nearest</c>, or 10.
        /// </summary>
        Neighbours = 2,
    }

    public enum ReloadResult
    {
        Unchanged = 0,
        Applied = 1,
        Refused = 2,
    }

    public enum Activation
    {
        Linear = 0,
        Relu = 1,
        LeakyRelu = 2,
        Tanh = 3,
        Sigmoid = 4,
        Softmax = 5,
        Elu = 6,
        Silu = 7,
        Gelu = 8,
        GeluTanh = 9,
        Softplus = 10,
        Mish = 11,
        Clip = 12,
        LogSoftmax = 13,
        Hardmax = 14,
        LayerNorm = 15,
        PreciseTanh = 16,
        PreciseSigmoid = 17,
    }

    public enum FormationShape
    {
        Line = 0,
        Column = 1,
        Wedge = 2,
        Circle = 3,
        Custom = 4,
    }

    /// <summary>What a follower does at the end. A loop has none to stop at.</summary>
    public enum PathEnd
    {
        Stop = 0,
        TurnBack = 1,
        Restart = 2,
    }

    /// <summary>A point or a direction. In 2D, <c>z</c> is 0.</summary>
    public partial struct Vec3
    {
        public float X;
        public float Y;
        public float Z;
    }

    /// <summary>A rotation, as a unit quaternion.</summary>
    public partial struct Quat
    {
        public float X;
        public float Y;
        public float Z;
        public float W;
    }

    /// <summary>Where something is, and its velocity in units a second.</summary>
    public partial struct Motion3
    {
        public Vec3 Position;
        public Vec3 Velocity;
    }

    /// <summary>
    /// Names one agent for life, and is then stale. Only a restore that undoes its birth frees it.
    /// </summary>
    public partial struct AgentId
    {
        /// <summary>Small and dense, so it suits the game's own arrays.</summary>
        public readonly uint Index;
        /// <summary>How many agents had this index before.</summary>
        public readonly uint Generation;

        /// <summary>The id of no agent. One that is all zeros is that of the first.</summary>
        public static readonly AgentId Nobody = new AgentId(4294967295, 0);
    }

    /// <summary>The tile in column x of row y spans x to x+1 and y to y+1.</summary>
    public partial struct Tile
    {
        public int X;
        public int Y;
    }

    /// <summary>The space that agents live in.</summary>
    public partial struct WorldSpace
    {
        /// <summary>2 or 3.</summary>
        public int Dimensions;
        /// <summary>It spans 0 to <c>size</c>.</summary>
        public Vec3 Size;
        public Edges Edges;
        public Up Up;
    }

    /// <summary>
    /// Where to draw an agent. After <c>World.Advance</c> it is between the last two steps, so that
    /// it is smooth at any frame rate.
    /// </summary>
    public partial struct AgentPose
    {
        public Vec3 Position;
        /// <summary>A unit vector.</summary>
        public Vec3 Heading;
        /// <summary>
        /// Turns a model that faces along x, with the world's up axis up, to its heading and its
        /// bank. In 2D, up is z.
        /// </summary>
        public Quat Rotation;
    }

    /// <summary>
    /// An array whose items are <c>stride</c> bytes apart, such as one member of an array of
    /// structs. They need not be aligned. With a <c>stride</c> of 0 they are packed, and with no
    /// <c>first</c> it is left out.
    /// </summary>
    public partial struct Strided
    {
        public readonly IntPtr First;
        public readonly UIntPtr Stride;
    }

    /// <summary>A pose, column by column, as OpenGL and Unity keep a matrix.</summary>
    public unsafe partial struct Matrix
    {
        fixed float items[16];
    }

    /// <summary>Where <c>World.Read</c> writes. Start with all zeros.</summary>
    public partial struct StridedArrays
    {
        /// <summary><c>AgentId</c></summary>
        public Strided Id;
        /// <summary><c>Vec3</c>, of the pose</summary>
        public Strided Position;
        /// <summary><c>Vec3</c></summary>
        public Strided Heading;
        /// <summary><c>Quat</c></summary>
        public Strided Rotation;
        /// <summary><c>Matrix</c></summary>
        public Strided Matrix;
        /// <summary><c>Vec3</c></summary>
        public Strided Velocity;
        /// <summary><c>Vec3</c>, of bodies with <c>physics</c></summary>
        public Strided WantedVelocity;
        /// <summary><c>Vec3</c>, likewise</summary>
        public Strided WantedForce;
        /// <summary><c>uint</c>: its place among the <c>states</c> of <c>veld_species</c></summary>
        public Strided State;
        /// <summary><c>ulong</c></summary>
        public Strided UserData;
    }

    /// <summary>How to meet a target that keeps its velocity.</summary>
    public partial struct Interception
    {
        /// <summary>The one to take.</summary>
        public Vec3 Velocity;
        /// <summary>Where they meet.</summary>
        public Vec3 Point;
        /// <summary>Until then.</summary>
        public float Time;
    }

    /// <summary>
    /// The Lennard-Jones law: a pull of <c>attraction / d^attraction_power</c>, less a push of
    /// <c>repulsion / d^repulsion_power</c>. The powers are from 0 to 14.
    /// </summary>
    public partial struct Potential
    {
        public float Attraction;
        public float Repulsion;
        public int AttractionPower;
        public int RepulsionPower;

        public static Potential Default => Native.veld_default_potential();
    }

    /// <summary>A box to stay in, whose walls are heeded from <c>margin</c> away.</summary>
    public partial struct Pen
    {
        public Vec3 Low;
        public Vec3 High;
        public float Margin;
    }

    /// <summary>
    /// What a chaser remembers of the line it is on. Keep one for each, and start it as all zeros.
    /// </summary>
    public partial struct TileLine
    {
        public Tile Way;
        public Tile Left;
        public int Error;
        public int Run;
    }

    public partial struct ShipDesign
    {
        public float Mass;
        public float Inertia;
        public float Thrust;
        /// <summary>The torque of one side thruster.</summary>
        public float SideThrust;
        /// <summary>Force for each unit of speed.</summary>
        public float Drag;
        /// <summary>Torque for each unit of spin.</summary>
        public float SpinDrag;
        public float TopSpeed;
        public float TopSpin;
        byte damped;
        /// <summary>
        /// If not damped: the sideways part of the unit vector to the target that fires a thruster.
        /// </summary>
        public float Tolerance;

        /// <summary>It eases out of each turn. If not, a side thruster is on or off.</summary>
        public bool Damped
        {
            get => damped != 0;
            set => damped = value ? (byte)1 : (byte)0;
        }

        public static ShipDesign Default => Native.veld_default_ship_design();
    }

    public partial struct Ship
    {
        public Vec3 Position;
        public Vec3 Velocity;
        /// <summary>A unit vector.</summary>
        public Vec3 Heading;
        /// <summary>Radians a second, from x toward y.</summary>
        public float Spin;
    }

    /// <summary>Shares of the full thrusts, from 0 to 1.</summary>
    public partial struct Burn
    {
        public float Forward;
        /// <summary>Turns the nose toward local +y.</summary>
        public float Left;
        public float Right;
    }

    /// <summary>An agent, or with <c>veld_nobody</c> a point.</summary>
    public partial struct Target
    {
        public AgentId Agent;
        public Vec3 Position;
    }

    /// <summary>
    /// Names one obstacle of a world, and no other unless a restore undoes its making.
    /// </summary>
    public partial struct ObstacleId
    {
        public readonly uint Number;
    }

    /// <summary>
    /// Where a world takes all that grows with its agents. Give both functions or neither. They may
    /// be called from several threads at once, until the world is destroyed.
    /// </summary>
    public partial struct Allocator
    {
        /// <summary>Returns null if there is none to be had.</summary>
        public IntPtr Allocate;
        public IntPtr Release;
        public IntPtr User;
    }

    public partial struct WorldInfo
    {
        public ulong Steps;
        /// <summary>Stepped so far.</summary>
        public double Time;
        /// <summary>Steps a second.</summary>
        public float Rate;
        /// <summary>Of all species.</summary>
        public int Population;
        public WorldSpace Space;
    }

    public partial struct DebugLine
    {
        public Vec3 From;
        public Vec3 To;
        /// <summary>0xRRGGBB.</summary>
        public uint Colour;
        public Layers Layer;
    }

    public partial struct DebugView
    {
        public Layers Layers;
        public Vec3 Centre;
        /// <summary>
        /// What is wholly beyond it from <c>centre</c> is left out. It may be infinite.
        /// </summary>
        public float Range;

        public static DebugView Default => Native.veld_default_debug_view();
    }

    public partial struct Way
    {
        public float Length;
        /// <summary>With its start and its end. They may be more than the buffer took.</summary>
        public int Corners;
        byte reaches;

        /// <summary>If not, the way ends as near to the goal as the body gets.</summary>
        public bool Reaches
        {
            get => reaches != 0;
            set => reaches = value ? (byte)1 : (byte)0;
        }
    }

    public partial struct Volume
    {
        public VolumeKind Kind;
        public Vec3 Origin;
        public Vec3 Extent;
        public float Radius;
        public float Degrees;
    }

    public partial struct Wandering
    {
        /// <summary>Give each entity its own, such as its index.</summary>
        public uint Key;
        public float Speed;
        /// <summary>Degrees a second, at most.</summary>
        public float Turn;
        /// <summary>From one course to the next.</summary>
        public float Period;
        public int Dimensions;

        public static Wandering Default => Native.veld_default_wandering();
    }

    /// <summary>One of the game's entities, for the rules that have to allow for a body.</summary>
    public partial struct Mover
    {
        public Vec3 Position;
        public Vec3 Velocity;
        /// <summary>That of its velocity, if this is zero.</summary>
        public Vec3 Heading;
        public float Speed;
        /// <summary>This and the next are as for <c>Steer.Accelerate</c>.</summary>
        public float Force;
        public float Response;
        public float Radius;
        public float Dt;
        public int Dimensions;
        /// <summary>z in 2D.</summary>
        public Up Up;

        public static Mover Default => Native.veld_default_mover();
    }

    /// <summary>How an entity is drawn.</summary>
    public partial struct Bearing
    {
        public Vec3 Facing;
        /// <summary>The tangent of its bank, toward its left.</summary>
        public float Lean;
    }

    /// <summary>Local coordinates: x is ahead, y is to the left and z is up.</summary>
    public partial struct Frame
    {
        public Vec3 Origin;
        /// <summary>Of any length but 0.</summary>
        public Vec3 Heading;
        /// <summary>Roughly; it is made square to the heading.</summary>
        public Vec3 Up;

        public static Frame Default => Native.veld_default_frame();
    }

    public partial struct Member
    {
        public Vec3 Position;
        /// <summary>-1 for one that has just joined.</summary>
        public int Slot;
    }

    /// <summary>
    /// What <c>Steer.AvoidAgents</c> keeps for one entity from step to step. It starts as all
    /// zeros.
    /// </summary>
    public partial struct Temper
    {
        public float Give;
        public float Rest;
        public float Held;
        public float Waited;
        public float Stalled;
    }

    /// <summary>
    /// Another entity. The next three rules take them nearest first, and heed at most 32.
    /// </summary>
    public partial struct Nearby
    {
        public Vec3 Position;
        public Vec3 Velocity;
        public float Radius;
        /// <summary>Its own, and below 2^24. It parts entities that are on one spot.</summary>
        public uint Key;
        public Temper Temper;
    }

    public partial struct Wish
    {
        public Vec3 Velocity;
        public float Weight;
        public int Priority;
    }

    /// <summary>
    /// How far one follower has got. As all zeros, it joins the path where it is nearest.
    /// </summary>
    public partial struct PathProgress
    {
        public uint Leg;
        byte joined;
        byte atEnd;

        public bool Joined
        {
            get => joined != 0;
            set => joined = value ? (byte)1 : (byte)0;
        }

        /// <summary>It came to an end, or finished a lap, in the last call.</summary>
        public bool AtEnd
        {
            get => atEnd != 0;
            set => atEnd = value ? (byte)1 : (byte)0;
        }
    }
}

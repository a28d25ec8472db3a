// The plain structs and choices of scenes and worlds, laid out as in C.
using System;
using Veld.Interop;

namespace Veld
{
    public enum Edges
    {
        Open,
        Wrap,
        Wall,
    }

    public enum Up
    {
        Y,
        Z,
    }

    /// <summary>The space that agents live in.</summary>
    public struct WorldSpace
    {
        /// <summary>2 or 3.</summary>
        public int Dimensions;
        /// <summary>It spans 0 to <c>size</c>.</summary>
        public Vec3 Size;
        public Edges Edges;
        public Up Up;
    }

    public enum Severity
    {
        Error,
        Warning,
    }

    /// <summary>What a behaviour acts on. With nothing there, its rule is not called.</summary>
    public enum Reads
    {
        Nothing,
        /// <summary>It takes <c>target</c> or <c>at</c>.</summary>
        Nearest,
        /// <summary>
        /// It takes <c>target</c>, and gets as many as that sense's <c>nearest</c>, or 10.
        /// </summary>
        Neighbours,
    }

    public enum ReloadResult
    {
        Unchanged,
        Applied,
        Refused,
    }

    public struct WorldInfo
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

    public enum EventKind
    {
        /// <summary>
        /// <c>name</c> is its first state, and <c>other</c> its parent if it was bred.
        /// </summary>
        Spawned,
        /// <summary><c>name</c> is the new state.</summary>
        Entered,
        /// <summary>
        /// <c>agent</c> sent the signal <c>name</c>, to <c>other</c> if it has a receiver.
        /// </summary>
        Signal,
        /// <summary>
        /// Of the signal <c>name</c> that <c>other</c> sent, or else <c>name</c> is "".
        /// </summary>
        Died,
        /// <summary>
        /// At the end of the path <c>name</c>, or at the goal of the state <c>name</c>.
        /// </summary>
        Arrived,
        /// <summary>
        /// This and the next come from <c>navigate</c>, in the state <c>name</c>.
        /// </summary>
        Stuck,
        NoWay,
        /// <summary><c>name</c> is the navmesh's link.</summary>
        Crossed,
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

    public struct DebugLine
    {
        public Vec3 From;
        public Vec3 To;
        /// <summary>0xRRGGBB.</summary>
        public uint Colour;
        public Layers Layer;
    }

    public struct DebugView
    {
        public Layers Layers;
        public Vec3 Centre;
        /// <summary>
        /// What is wholly beyond it from <c>centre</c> is left out. It may be infinite.
        /// </summary>
        public float Range;

        public static DebugView Default => Native.veld_default_debug_view();
    }

    /// <summary>
    /// Where to draw an agent. After <c>World.Advance</c> it is between the last two steps, so that
    /// it is smooth at any frame rate.
    /// </summary>
    public struct AgentPose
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

    /// <summary>Where <c>World.Read</c> writes.</summary>
    public struct StridedArrays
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
        /// <summary><c>uint</c>: its place among the <c>States</c> of its species</summary>
        public Strided State;
        /// <summary><c>ulong</c></summary>
        public Strided UserData;
    }

    public enum Activation
    {
        Linear,
        Relu,
        LeakyRelu,
        Tanh,
        Sigmoid,
        Softmax,
        Elu,
        Silu,
        Gelu,
        GeluTanh,
        Softplus,
        Mish,
        Clip,
        LogSoftmax,
        Hardmax,
        LayerNorm,
        PreciseTanh,
        PreciseSigmoid,
    }
}

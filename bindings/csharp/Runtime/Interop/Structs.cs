// Generated from include/veld/veld.h by `./dev bindings`. Do not edit.
using System;

#pragma warning disable 649 // native code writes them

namespace Veld.Interop
{
    internal unsafe struct CShape
    {
        public Vec3* Points;
        public int PointCount;
        public float Radius;
        public Vec3 Size;
        public float Height;
        public float Angle;
    }

    internal struct CDiagnostic
    {
        public Severity Severity;
        public int Line;
        public int Column;
        public IntPtr File;
        public IntPtr Message;
        public IntPtr Text;
    }

    internal struct CLog
    {
        public IntPtr Write;
        public IntPtr User;
    }

    internal struct CBirth
    {
        public Vec3 Position;
        public Vec3 Velocity;
        public ulong UserData;
        public byte HasVelocity;
    }

    internal unsafe struct CGroup
    {
        public int Count;
        public float Radius;
        public Vec3* At;
        public Vec3* Velocity;
        public IntPtr Pattern;
    }

    internal struct CAgent
    {
        public IntPtr Species;
        public IntPtr State;
        public IntPtr Animation;
        public ulong UserData;
        public Vec3 Position;
        public Vec3 Velocity;
        public AgentPose Pose;
    }

    internal struct CPlacements
    {
        public int Count;
        public Strided Id;
        public Strided Position;
        public Strided Velocity;
    }

    internal struct CNoise
    {
        public IntPtr Name;
        public IntPtr Role;
        public Vec3 Position;
        public float Range;
        public float Value;
        public AgentId Sender;
    }

    internal struct CCheck
    {
        public IntPtr State;
        public IntPtr Purpose;
        public IntPtr Formula;
        public float Value;
    }

    internal struct CPull
    {
        public IntPtr Behaviour;
        public IntPtr Target;
        public float Weight;
        public Vec3 Change;
        public float Share;
    }

    internal unsafe struct CExplanation
    {
        public AgentId Agent;
        public ulong Step;
        public IntPtr StateBefore;
        public IntPtr StateAfter;
        public CCheck* Checks;
        public CPull* Pulls;
        public int CheckCount;
        public int PullCount;
        public Vec3 Acceleration;
    }

    internal struct COrder
    {
        public IntPtr Name;
        public Vec3 To;
        public AgentId Target;
        public float Within;
        public float Value;
        public byte HasTo;
        public byte Queue;
        public byte OrNearest;
        public byte KeepShape;
        public byte KeepPace;
    }

    internal struct CGivenOrder
    {
        public IntPtr Name;
        public Vec3 To;
        public AgentId Target;
        public uint Ticket;
        public float Value;
        public byte HasTo;
    }

    internal struct CHandle
    {
        public IntPtr Name;
        public uint Length;
        public uint Place;
    }

    internal struct CLink
    {
        public IntPtr Name;
        public Vec3 From;
        public Vec3 To;
        public float Cost;
        public float Duration;
        public uint Capacity;
        public byte OneWay;
        public byte Closed;
        public byte Driven;
    }

    internal unsafe struct CGrid
    {
        public IntPtr Name;
        public int Columns;
        public int Rows;
        public float* Values;
    }

    internal struct CJobs
    {
        public IntPtr Run;
        public IntPtr User;
    }

    internal struct CWorldDef
    {
        public int Threads;
        public IntPtr Simd;
        public CJobs Jobs;
        public Allocator Allocator;
        public CLog Log;
    }

    internal struct CEvent
    {
        public EventKind Kind;
        public Vec3 Position;
        public ulong Step;
        public AgentId Agent;
        public AgentId Other;
        public IntPtr Species;
        public IntPtr Name;
        public ulong UserData;
        public float Value;
        public uint Ticket;
    }

    internal unsafe struct CSituation
    {
        public uint Index;
        public Motion3 Self;
        public Vec3 Heading;
        public float Speed;
        public float Dt;
        public double Time;
        public Motion3* Targets;
        public float* Settings;
        public int TargetCount;
        public int SettingCount;
    }

    internal struct CSetting
    {
        public IntPtr Name;
        public float Fallback;
    }

    internal unsafe struct CBehaviour
    {
        public IntPtr Name;
        public Reads Reads;
        public int SettingCount;
        public CSetting* Settings;
        public IntPtr Rule;
        public IntPtr User;
    }

    internal struct CFiles
    {
        public IntPtr Folder;
        public IntPtr Read;
        public IntPtr User;
    }

    internal unsafe struct CSceneDef
    {
        public CBehaviour* Behaviours;
        public int BehaviourCount;
        public CLog Log;
        public CFiles Files;
    }

    internal struct CLook
    {
        public IntPtr Name;
        public IntPtr Text;
    }

    internal unsafe struct CSpecies
    {
        public IntPtr Name;
        public IntPtr* Roles;
        public IntPtr* States;
        public IntPtr* Vars;
        public CLook* Looks;
        public int RoleCount;
        public int StateCount;
        public int VarCount;
        public int LookCount;
        public float Radius;
    }

    internal unsafe struct CNetworkLayer
    {
        public int Inputs;
        public int Outputs;
        public Activation Activation;
        public float Leak;
        public float* Weights;
        public float* Biases;
    }

    internal unsafe struct CFormation
    {
        public FormationShape Shape;
        public float Spacing;
        public Vec3* Slots;
        public int SlotCount;
    }

    internal unsafe struct CAvoidance
    {
        public uint Key;
        public float Horizon;
        public float Priority;
        public float Swerve;
        public double Time;
        public Vec3* Goal;
        public CShape* Obstacles;
        public int ObstacleCount;
    }

    internal unsafe struct CPathDef
    {
        public Vec3* Points;
        public int PointCount;
        public float Width;
        public PathEnd End;
        public byte Loop;
        public byte Backward;
        public byte Spline;
    }

    internal unsafe struct CTileBuildDef
    {
        public Vec3* Corners;
        public int* Areas;
        public int CornerCount;
        public Vec3 From;
        public Vec3 To;
        public byte Deferred;
    }
}

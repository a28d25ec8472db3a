using System;
using System.Text;
using Veld.Interop;
using static Veld.VeldException;

namespace Veld
{
    /// <summary>The description of a world. The worlds that are made from it outlive it.</summary>
    public sealed unsafe class Scene : IDisposable
    {
        delegate Status Read(CSceneDef* def, out IntPtr scene);

        internal Scene(IntPtr pointer, Callback[] behaviours)
        {
            Handle = new Handle(pointer, Native.veld_scene_destroy);
            Handle.Retain(behaviours);
        }

        internal Handle Handle { get; }

        /// <summary>
        /// Reads a file, with all that it names. <c>log</c> gets each error and warning.
        /// </summary>
        public static Scene Load(
            string file, Action<Diagnostic> log = null, params CustomBehaviour[] behaviours)
        {
            return LoadFrom(new SceneFiles(), file, log, behaviours);
        }

        /// <summary>The same, within a folder or from the game's own archive.</summary>
        public static Scene LoadFrom(
            SceneFiles files, string file, Action<Diagnostic> log = null,
            params CustomBehaviour[] behaviours)
        {
            Argument.NotNull(files, nameof(files));
            return ReadWith(files, log, behaviours, (CSceneDef* def, out IntPtr scene) =>
                Native.veld_scene_load(Utf8.Of(file), def, out scene));
        }

        /// <summary>
        /// The same for a file's bytes. Messages call it <c>name</c>, and what it includes is read
        /// from disk, relative to that name.
        /// </summary>
        public static Scene Parse(
            byte[] bytes, string name = "scene", Action<Diagnostic> log = null,
            params CustomBehaviour[] behaviours)
        {
            var size = (UIntPtr)Argument.NotNull(bytes, nameof(bytes)).Length;
            var files = new SceneFiles();
            return ReadWith(files, log, behaviours, (CSceneDef* def, out IntPtr scene) =>
                Native.veld_scene_parse(bytes, size, Utf8.Of(name), def, out scene));
        }

        public static Scene Parse(
            string text, string name = "scene", Action<Diagnostic> log = null,
            params CustomBehaviour[] behaviours)
        {
            return Parse(Encoding.UTF8.GetBytes(text), name, log, behaviours);
        }

        /// <summary>Writes it as one file. If that fails, the old file is whole.</summary>
        public void Save(string file) => Check(Native.veld_scene_save(Handle, Utf8.Of(file)));

        public void SetSeed(ulong seed) => Check(Native.veld_scene_set_seed(Handle, seed));

        public void SetParam(string species, string param, float value) =>
            Check(Native.veld_scene_set_param(Handle, Utf8.Name(species), Utf8.Name(param), value));

        /// <summary>Makes it start with so many of a species, shared among its spawns.</summary>
        public void SetPopulation(string species, int count) =>
            Check(Native.veld_scene_set_population(Handle, Utf8.Name(species), count));

        public void Dispose() => Handle.Dispose();

        static Scene ReadWith(
            SceneFiles files, Action<Diagnostic> log, CustomBehaviour[] behaviours, Read read)
        {
            Callback[] rules = CustomBehaviour.RulesOf(behaviours);
            Callback logger = Callback.For(log);
            using (var arena = new Arena())
            {
                CSceneDef def = Native.veld_default_scene_def();
                def.Behaviours = CustomBehaviour.ToC(behaviours, arena);
                def.BehaviourCount = behaviours.Length;
                def.Log = Trampolines.LogOf(logger);
                def.Files = files.ToC(arena, out Callback reader);
                Status status = read(&def, out IntPtr pointer);
                SceneFiles.FreeLastRead();

                Exception thrown = null;
                reader?.TakeException(ref thrown);
                logger?.TakeException(ref thrown);
                if (thrown != null && status == Status.Ok)
                    Check(Native.veld_scene_destroy(ref pointer));
                Callback.Rethrow(thrown);
                Check(status);
                var scene = new Scene(pointer, rules);
                if (reader != null) scene.Handle.Retain(new[] { reader });  // for a watcher
                return scene;
            }
        }
    }
}

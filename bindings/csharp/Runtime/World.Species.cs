using System;
using System.Collections.Generic;
using Veld.Interop;

namespace Veld
{
    /// <summary>What a species is, with all that it inherits.</summary>
    public sealed class SpeciesInfo
    {
        public string Name { get; internal set; }
        public IReadOnlyList<string> Roles { get; internal set; }
        /// <summary>Those that hold no others.</summary>
        public IReadOnlyList<string> States { get; internal set; }
        /// <summary>The traits first.</summary>
        public IReadOnlyList<string> Vars { get; internal set; }
        public IReadOnlyDictionary<string, string> Look { get; internal set; }
        public float Radius { get; internal set; }
    }

    /// <summary>
    /// One layer of a network. It gives <c>activation(weights * input + biases)</c>.
    /// </summary>
    public sealed class NetworkLayer
    {
        /// <summary>A row of the inputs' weights for each output.</summary>
        public float[] Weights { get; set; } = Array.Empty<float>();
        /// <summary>One for each output.</summary>
        public float[] Biases { get; set; } = Array.Empty<float>();
        public Activation Activation { get; set; }
        /// <summary>Leaky ReLU's slope below zero; ELU and clip go down to minus this.</summary>
        public float Leak { get; set; } = 0.01f;
    }

    // A change to a species shows in the very next step.
    public unsafe partial class World
    {
        /// <summary>In the order they were added.</summary>
        public SpeciesInfo[] GetSpecies()
        {
            Check(Native.veld_world_species(Handle, out CSpecies* first, out int count));
            var all = new SpeciesInfo[count];
            for (int i = 0; i < count; ++i) all[i] = InfoOf(first[i]);
            GC.KeepAlive(this);
            return all;
        }

        public float GetParam(string species, string param)
        {
            Check(Native.veld_world_param(
                Handle, Utf8.Name(species), Utf8.Name(param), out float value));
            return value;
        }

        /// <summary>
        /// Whatever is written in terms of it follows, as do species that inherit it.
        /// </summary>
        public void SetParam(string species, string param, float value) =>
            Check(Native.veld_world_set_param(Handle, Utf8.Name(species), Utf8.Name(param), value));

        /// <summary>
        /// Of a state's behaviours of one kind, to a number or an expression: "0.5".
        /// </summary>
        public void SetWeight(string species, string state, string behaviour, string weight) =>
            Check(Native.veld_world_set_weight(
                Handle, Utf8.Name(species), Utf8.Name(state), Utf8.Name(behaviour),
                Utf8.Of(weight)));

        public NetworkLayer[] GetNetwork(string species, string network)
        {
            Check(Native.veld_world_network(
                Handle, Utf8.Name(species), Utf8.Name(network),
                out CNetworkLayer* first, out int count));
            var layers = new NetworkLayer[count];
            for (int i = 0; i < count; ++i)
            {
                layers[i] = new NetworkLayer
                {
                    Weights = ArrayOf(first[i].Weights, first[i].Inputs * first[i].Outputs),
                    Biases = ArrayOf(first[i].Biases, first[i].Outputs),
                    Activation = first[i].Activation,
                    Leak = first[i].Leak,
                };
            }
            GC.KeepAlive(this);
            return layers;
        }

        public void SetNetwork(string species, string network, params NetworkLayer[] layers)
        {
            int count = Argument.NotNull(layers, nameof(layers)).Length;
            using (var arena = new Arena())
            {
                var all = (CNetworkLayer*)arena.Allocate(count, sizeof(CNetworkLayer));
                for (int i = 0; i < count; ++i) all[i] = ToC(layers[i], arena);
                Check(Native.veld_world_set_network(
                    Handle, Utf8.Name(species), Utf8.Name(network), all, count));
            }
        }

        /// <summary>The same from an ONNX file.</summary>
        public void LoadNetwork(string species, string network, string file) =>
            Check(Native.veld_world_load_network(
                Handle, Utf8.Name(species), Utf8.Name(network), Utf8.Of(file)));

        /// <summary>
        /// The same, with the model's tensors named as by a scene's <c>model-inputs</c> and
        /// <c>model-outputs</c>. An empty text chooses the usual ones.
        /// </summary>
        public void LoadNetwork(
            string species, string network, string file, string inputs, string outputs) =>
            Check(Native.veld_world_load_network_tensors(
                Handle, Utf8.Name(species), Utf8.Name(network), Utf8.Of(file), Utf8.Of(inputs),
                Utf8.Of(outputs)));

        static float[] ArrayOf(float* first, int count)
        {
            var numbers = new float[count];
            for (int i = 0; i < count; ++i) numbers[i] = first[i];
            return numbers;
        }

        static CNetworkLayer ToC(NetworkLayer layer, Arena arena)
        {
            int outputs = layer?.Biases?.Length ?? 0;
            if (outputs == 0 || layer.Weights == null || layer.Weights.Length % outputs != 0)
                throw new ArgumentException(
                    "needs a bias and a row of weights for each output", nameof(layer));
            return new CNetworkLayer
            {
                Inputs = layer.Weights.Length / outputs,
                Outputs = outputs,
                Activation = layer.Activation,
                Leak = layer.Leak,
                Weights = arena.Copy(layer.Weights),
                Biases = arena.Copy(layer.Biases),
            };
        }

        SpeciesInfo InfoOf(CSpecies species)
        {
            var look = new Dictionary<string, string>();
            for (int i = 0; i < species.LookCount; ++i)
                look[NameAt(species.Looks[i].Name)] = NameAt(species.Looks[i].Text);
            return new SpeciesInfo
            {
                Name = NameAt(species.Name),
                Roles = NamesAt(species.Roles, species.RoleCount),
                States = NamesAt(species.States, species.StateCount),
                Vars = NamesAt(species.Vars, species.VarCount),
                Look = look,
                Radius = species.Radius,
            };
        }

        string[] NamesAt(IntPtr* first, int count)
        {
            var all = new string[count];
            for (int i = 0; i < count; ++i) all[i] = NameAt(first[i]);
            return all;
        }
    }
}

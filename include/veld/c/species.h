// The species of a world. A change to one shows in the very next step.
#ifndef VELD_C_SPECIES_H
#define VELD_C_SPECIES_H

#include "veld/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An entry of a species' `look`.
typedef struct veld_look {
  const char* name;
  const char* text;
} veld_look;

/// What a species is, with all that it inherits.
typedef struct veld_species {
  const char* name;
  const char* const* roles;
  const char* const* states;  ///< Those that hold no others.
  const char* const* vars;    ///< The traits first.
  const veld_look* looks;
  int role_count;
  int state_count;
  int var_count;
  int look_count;
  float radius;
} veld_species;

/// In the order they were added.
VELD_API veld_status veld_world_species(veld_world* world, const veld_species** species,
                                        int* count);

VELD_API veld_status veld_world_param(veld_world* world, const char* species, const char* param,
                                      float* value);

/// Whatever is written in terms of the param follows, as do species that inherit it.
VELD_API veld_status veld_world_set_param(veld_world* world, const char* species, const char* param,
                                          float value);

/// Sets the weight of a state's behaviours of one kind, to a number or an expression: "0.5".
VELD_API veld_status veld_world_set_weight(veld_world* world, const char* species,
                                           const char* state, const char* behaviour,
                                           const char* weight);

typedef int veld_activation;
enum {
  VELD_ACTIVATION_LINEAR,
  VELD_ACTIVATION_RELU,
  VELD_ACTIVATION_LEAKY_RELU,
  VELD_ACTIVATION_TANH,
  VELD_ACTIVATION_SIGMOID,
  VELD_ACTIVATION_SOFTMAX,
  VELD_ACTIVATION_ELU,
  VELD_ACTIVATION_SILU,
  VELD_ACTIVATION_GELU,
  VELD_ACTIVATION_GELU_TANH,
  VELD_ACTIVATION_SOFTPLUS,
  VELD_ACTIVATION_MISH,
  VELD_ACTIVATION_CLIP,
  VELD_ACTIVATION_LOG_SOFTMAX,
  VELD_ACTIVATION_HARDMAX,
  VELD_ACTIVATION_LAYER_NORM,
  VELD_ACTIVATION_PRECISE_TANH,
  VELD_ACTIVATION_PRECISE_SIGMOID
};

/// One layer of a network. It gives `activation(weights * input + biases)`.
typedef struct veld_network_layer {
  int inputs;
  int outputs;
  veld_activation activation;
  float leak;            ///< Leaky ReLU's slope below zero; ELU and clip go down to `-leak`.
  const float* weights;  ///< A row of `inputs` for each output.
  const float* biases;   ///< One for each output.
} veld_network_layer;

/// The weights of a species' network.
VELD_API veld_status veld_world_network(veld_world* world, const char* species, const char* network,
                                        const veld_network_layer** layers, int* count);

/// They must take as many inputs, and give as many outputs, as the scene names.
VELD_API veld_status veld_world_set_network(veld_world* world, const char* species,
                                            const char* network, const veld_network_layer* layers,
                                            int count);

/// The same from an ONNX file.
VELD_API veld_status veld_world_load_network(veld_world* world, const char* species,
                                             const char* network, const char* file);

/// The same, with the model's tensors named as by a scene's `model-inputs` and `model-outputs`. An
/// empty text chooses the usual ones.
VELD_API veld_status veld_world_load_network_tensors(veld_world* world, const char* species,
                                                     const char* network, const char* file,
                                                     const char* inputs, const char* outputs);

#ifdef __cplusplus
}
#endif

#endif

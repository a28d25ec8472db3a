"""Models as each library's manual has them exported. A function writes one to the file given."""

import os
from functools import partial

import gymnasium
import numpy as np
import stable_baselines3 as sb3
import torch
from skl2onnx import to_onnx
from sklearn import decomposition, linear_model, neural_network, preprocessing
from sklearn.pipeline import make_pipeline
from torch import nn

os.environ["KERAS_BACKEND"] = "torch"
import keras  # noqa: E402

MODELS = {}
ROWS = np.random.default_rng(1).normal(size=(200, 6)).astype(np.float32)


# scikit-learn


def from_sklearn(steps, targets, file, kind=np.float32, **options):
    model = make_pipeline(*steps).fit(ROWS.astype(kind), targets)
    file.write_bytes(to_onnx(model, ROWS[:1].astype(kind), **options).SerializeToString())


def regressor(activation="relu"):
    return neural_network.MLPRegressor(activation=activation, max_iter=30, random_state=1)


def classifier():
    return neural_network.MLPClassifier(max_iter=30, random_state=1)


NUMBER, NUMBERS = ROWS[:, 0] * ROWS[:, 1], np.tanh(ROWS[:, :3])
TWO_CLASSES, CLASSES = ROWS[:, 0] > ROWS[:, 1], ROWS[:, :3].argmax(1)
for name, (steps, targets) in {
    **{kind: ([regressor(kind)], NUMBER) for kind in ("relu", "tanh", "logistic", "identity")},
    "three-targets": ([regressor()], NUMBERS),
    "two-classes": ([classifier()], TWO_CLASSES.astype(int)),
    "three-classes": ([classifier()], CLASSES),
    "named-classes": ([classifier()], np.array(["chase", "flee", "rest"])[CLASSES]),
    "standard-scaler": ([preprocessing.StandardScaler(), classifier()], CLASSES),
    "min-max-scaler": ([preprocessing.MinMaxScaler(), regressor()], NUMBER),
    "clipping-scaler": ([preprocessing.MinMaxScaler(clip=True), regressor()], NUMBER),
    "robust-scaler": ([preprocessing.RobustScaler(), regressor()], NUMBER),
    "max-abs-scaler": ([preprocessing.MaxAbsScaler(), regressor()], NUMBER),
    "pca": ([preprocessing.StandardScaler(), decomposition.PCA(3), regressor()], NUMBER),
    "linear": ([linear_model.LinearRegression()], NUMBERS),
    "ridge": ([preprocessing.StandardScaler(), linear_model.Ridge()], NUMBER),
    "logistic-two": ([linear_model.LogisticRegression()], TWO_CLASSES.astype(int)),
    "logistic-three": ([linear_model.LogisticRegression()], CLASSES),
}.items():
    MODELS[f"sklearn-{name}"] = partial(from_sklearn, steps, targets)
MODELS["sklearn-doubles"] = partial(
    from_sklearn, [preprocessing.StandardScaler(), regressor()], NUMBER, kind=np.float64
)
MODELS["sklearn-no-zipmap"] = partial(
    from_sklearn, [classifier()], CLASSES, options={"zipmap": False}
)


# PyTorch, by both of its exporters


def add_torch(name, make, **options):
    """`make` gives a module and its example inputs."""

    def export(file, dynamo):
        torch.manual_seed(1)
        module, *inputs = make()
        torch.onnx.export(module.eval(), tuple(inputs), file, dynamo=dynamo, **options)

    MODELS[f"{name}-dynamo"] = partial(export, dynamo=True)
    MODELS[f"{name}-script"] = partial(export, dynamo=False)


def dense(*between, width=32):
    return nn.Sequential(nn.Linear(6, width), *between, nn.Linear(width, 3))


class Lambda(nn.Module):
    def __init__(self, function, *parts):
        super().__init__()
        self.function, self.parts = function, nn.ModuleList(parts)

    def forward(self, *inputs):
        return self.function(*self.parts, *inputs)


def layer_norm(width):
    layer = nn.LayerNorm(width)
    nn.init.normal_(layer.weight), nn.init.normal_(layer.bias)
    return layer


def dueling(trunk, value, advantage, x):
    hidden = trunk(x).relu()
    return value(hidden) + advantage(hidden) - advantage(hidden).mean(1, keepdim=True)


for name, make in {
    **{
        kind.lower(): lambda kind=kind: dense(getattr(nn, kind)())
        for kind in "ReLU LeakyReLU Tanh Sigmoid ELU SELU CELU SiLU GELU Softplus Mish".split()
        + "ReLU6 Hardtanh Hardsigmoid PReLU".split()
    },
    "gelu-tanh": lambda: dense(nn.GELU("tanh")),
    "strong-tanh": lambda: Lambda(lambda net, x: 16 * net(3 * x), dense(nn.Tanh())),
    "elu-half": lambda: dense(nn.ELU(0.5)),
    "softmax": lambda: nn.Sequential(dense(nn.ReLU()), nn.Softmax(-1)),
    "log-softmax": lambda: nn.Sequential(dense(nn.ReLU()), nn.LogSoftmax(-1)),
    "batch-norm": lambda: dense(nn.BatchNorm1d(32), nn.ReLU(), nn.Dropout()),
    "layer-norm": lambda: dense(layer_norm(32), nn.ReLU()),
    "wide": lambda: dense(nn.ELU(), nn.Linear(1024, 1024), nn.ELU(), width=1024),
    "clamped": lambda: Lambda(
        lambda net, x: net(((x - 0.2) / 0.5).clamp(-5, 5)).clamp(-0.1, 0.2), dense(nn.Tanh())
    ),
    "viewed": lambda: Lambda(lambda net, x: net(x.view(x.size(0), -1)).squeeze(0), dense()),
    "halved": lambda: Lambda(lambda net, x: net(x).chunk(2, -1)[0].tanh(), nn.Linear(6, 4)),
    "two-heads": lambda: Lambda(
        lambda trunk, a, b, x: torch.cat([a(trunk(x)), b(trunk(x))], 1),
        *(nn.Sequential(nn.Linear(6, 8), nn.Tanh()), nn.Linear(8, 2), nn.Linear(8, 1)),
    ),
    "dueling": lambda: Lambda(dueling, nn.Linear(6, 8), nn.Linear(8, 1), nn.Linear(8, 4)),
}.items():
    add_torch(f"torch-{name}", lambda make=make: (make(), torch.zeros(1, 6)))
add_torch("torch-no-batch", lambda: (dense(nn.ReLU()), torch.zeros(6)))
add_torch(
    "torch-two-inputs",
    lambda: (
        Lambda(lambda net, a, b: net(torch.cat([b.flatten(1), a], 1)), dense(nn.ReLU())),
        *(torch.zeros(1, 2), torch.zeros(1, 2, 2)),
    ),
)
add_torch(
    "torch-any-batch",
    lambda: (nn.Sequential(Lambda(lambda x: x.view(x.size(0), -1)), dense()), torch.zeros(2, 2, 3)),
    input_names=["x"],
    dynamic_axes={"x": {0: "batch"}},
)


# Stable-Baselines3

torch.distributions.Distribution.set_default_validate_args(False)  # or dynamo cannot export them


def from_sb3(algorithm, task, act):
    environment = gymnasium.make(task)
    policy = algorithm("MlpPolicy", environment, seed=1, device="cpu").policy
    with torch.no_grad():  # a new policy's actions are all but 0
        for weights in policy.parameters():
            weights += torch.randn_like(weights) / 20
    return Lambda(act, policy), torch.randn(1, *environment.observation_space.shape)


def whole(policy, x):
    return policy(x, deterministic=True)


def actor(policy, x):
    return policy.actor(x, deterministic=True)


for name, parts in {
    "ppo": (sb3.PPO, "Pendulum-v1", whole),
    "ppo-discrete": (sb3.PPO, "Acrobot-v1", whole),
    "a2c-discrete": (sb3.A2C, "CartPole-v1", whole),
    "sac": (sb3.SAC, "Pendulum-v1", actor),
    "td3": (sb3.TD3, "Pendulum-v1", whole),
    "dqn": (sb3.DQN, "Acrobot-v1", whole),
}.items():
    add_torch(f"sb3-{name}", partial(from_sb3, *parts), input_names=["input"])


# Keras 3


def from_keras(make, file):
    keras.utils.set_random_seed(1)
    model = keras.Sequential([keras.Input((6,)), *make()])
    model(ROWS)
    model.export(str(file), format="onnx", verbose=False)


def keras_dense(activation, last=None):
    return [keras.layers.Dense(16, activation), keras.layers.Dense(3, last)]


for name, make in {
    **{
        kind: partial(keras_dense, kind)
        for kind in "relu tanh sigmoid elu selu silu gelu softplus leaky_relu relu6 mish".split()
    },
    "softmax": partial(keras_dense, "relu", "softmax"),
    "normalised": lambda: [
        keras.layers.Normalization(mean=ROWS[0], variance=ROWS[1] ** 2 + 0.1),
        keras.layers.Dense(8),
        keras.layers.BatchNormalization(),
        keras.layers.ReLU(),
        keras.layers.Dropout(0.2),
        keras.layers.Flatten(),
        *keras_dense("relu"),
    ],
}.items():
    MODELS[f"keras-{name}"] = partial(from_keras, make)

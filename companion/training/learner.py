"""One network being fitted by scikit-learn."""

from math import ceil
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from sklearn.neural_network import MLPClassifier, MLPRegressor

from companion.training.recipe import NetworkPlan
from companion.vision.reader.network import Network
from companion.vision.reader.poses import Floats

_BATCH = 512
_WHITENING = 0.35  # At 0.5 all components would count alike, noise too.


class Learner:
    """Fits a network on whitened principal components, which is several times as quick as on raw inputs."""

    def __init__(self, plan: NetworkPlan, classes: int, seed: int) -> None:
        kind = MLPClassifier if classes else MLPRegressor
        self._mlp = kind(hidden_layer_sizes=plan.layers, alpha=plan.penalty, random_state=seed)
        self._known = {"classes": np.arange(classes)} if classes else {}
        self._plan, self._seed = plan, seed
        self._whitener: Network | None = None

    def whitened(self, inputs: Floats) -> Floats:
        """The inputs as the network learns from them. The first ones decide the components."""
        self._whitener = self._whitener or self._whitener_for(inputs)
        return self._whitener(inputs)

    def learn(self, whitened: Floats, answers: Floats, progress: float) -> None:
        """Goes through these cases once. The learning rate falls as `progress` goes from 0 to 1."""
        _set_learning_rate(self._mlp, self._plan.learning_rate * min(1, 1.25 * (1 - progress)))
        # Equal batches, since a small last one would shake the weights.
        self._mlp.batch_size = ceil(len(answers) / ceil(len(answers) / _BATCH))
        self._mlp.partial_fit(whitened, answers, **self._known)

    def chances(self, whitened: Floats) -> Floats:
        return np.asarray(self._mlp.predict_proba(whitened))

    def network(self) -> Network:
        """The fitted network, pruned, with the whitening folded into its first layer."""
        assert self._whitener
        first, *rest = map(np.vstack, zip(self._mlp.coefs_, self._mlp.intercepts_, strict=True))
        folded = self._whitener.layers[0] @ first[:-1]
        folded[-1] += first[-1]
        return Network((folded, *rest)).pruned()

    def _whitener_for(self, inputs: Floats) -> Network:
        pca = PCA(min(self._plan.components, *inputs.shape), random_state=self._seed).fit(inputs)
        gains = (pca.explained_variance_ + 1e-6) ** -_WHITENING
        axes = pca.components_.T * gains / (2 * np.sqrt(np.mean(pca.explained_variance_ * gains**2)))
        return Network((np.vstack([axes, -pca.mean_ @ axes]).astype(np.float32),))


def _set_learning_rate(mlp: Any, rate: float) -> None:
    """Sets the rate in Adam too: scikit-learn has no schedule for it, and copies the rate only once."""
    mlp.learning_rate_init = rate
    if hasattr(mlp, "_optimizer"):
        mlp._optimizer.learning_rate_init = rate

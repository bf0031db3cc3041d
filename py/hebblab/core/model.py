"""What every model has: settings that are checked whenever they change, and scikit-learn's habits.

A model's settings are the parameters of its constructor.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from hebblab.core.arrays import Shape, check_range


class Model:
    shape: Shape  # of one pattern; `fit` sets it

    def check(self) -> None:
        """Raise ValueError if a setting is wrong."""

    def changed(self, name: str) -> None:
        """A setting of a fitted model has changed. Drop what was worked out from the old value."""

    def __post_init__(self) -> None:
        self.check()
        vars(self)["_made"] = True

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        names = defaults_of(type(self))
        return {name: vars(self)[name] for name in names if name in vars(self)}

    def set_params(self, **settings: Any) -> Self:
        for name, value in settings.items():
            if name not in self.get_params():
                known = ", ".join(self.get_params()) or "none"
                raise ValueError(f"{type(self).__name__} has no setting {name!r}. It has: {known}.")
            setattr(self, name, value)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return "shape" in vars(self)

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so it is there to import."""
        from sklearn.utils import Tags, TargetTags  # type: ignore[import-untyped]

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))

    def __repr__(self) -> str:
        return call_of(self)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_") or "shape" in vars(self):
                return object.__getattribute__(self, name)
            raise AttributeError(f"This {type(self).__name__} has no {name} yet: call fit first.")

        def __setattr__(self, name, value):
            own = vars(self)
            made = "_made" in own or "shape" in own
            if not made or name not in getattr(self, "__dataclass_fields__", ()):
                return object.__setattr__(self, name, value)
            before, own[name] = own.get(name), value
            try:
                self.check()
                if "shape" in own:
                    self.changed(name)
            except Exception:
                own[name] = before
                raise


def defaults_of(model: type) -> dict[str, Any]:
    return dict(parameters(model))


@lru_cache(maxsize=32)
def parameters(model: Any) -> list[tuple[str, Any]]:
    from inspect import signature

    return [(name, parameter.default) for name, parameter in signature(model).parameters.items()]


def chosen(net: object) -> dict[str, Any]:
    """The settings that are not at their defaults."""
    own, defaults = getattr(net, "__dict__", {}), defaults_of(type(net))
    return {k: own[k] for k in defaults if k in own and repr(own[k]) != repr(defaults[k])}


def call_of(net: object) -> str:
    """The shortest call that makes this model."""
    return f"{type(net).__name__}({', '.join(f'{k}={v!r}' for k, v in chosen(net).items())})"


def check_seed(seed: int | None) -> None:
    if seed is not None:
        check_range("seed", seed, 0)


def draw_seed(seed: int | None) -> int:
    """`None` asks for a new seed each time."""
    return int(np.random.default_rng().integers(2**31)) if seed is None else seed

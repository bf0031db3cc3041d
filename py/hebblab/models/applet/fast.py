"""The applet's response for large pictures, whose W would not fit in memory."""

from hebblab.core.arrays import Array, dot


def response(P: Array, I: Array) -> Array:
    """(Pᵀ·P)·I is Pᵀ·(P·I): each pattern, times its match with the input. I has one in each row."""
    return dot(dot(I, P.T), P)

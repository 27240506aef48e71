"""A purpose-built mesh in NumPy, from the mixing.npy that meshc wrote for it, with the detectors' noise floor."""

import numpy as np
from netlist import Fields, Reals

LASER_WATTS, FLOOR_WATTS = 10 ** ((9.8 - 30) / 10), 10 ** ((-35 - 30) / 10)


def scaled(rows: Reals, training: Reals) -> Reals:
    """The range of the training rows becomes ±1."""
    low, high = training.min(axis=0), training.max(axis=0)
    centred: Reals = (rows - (low + high) / 2) * np.divide(2, high - low, out=np.zeros_like(low), where=high > low)
    return centred


def detected(arms: Reals | Fields, mixing: Fields, random: np.random.Generator) -> Reals:
    """The last arm is the reference."""
    fields = arms @ mixing[:, :-1].T + mixing[:, -1]
    watts: Reals = LASER_WATTS * (fields.real**2 + fields.imag**2) + FLOOR_WATTS * random.standard_normal(fields.shape)
    return watts


def framed(inputs: Reals, mixing: Fields, frames: int, random: np.random.Generator) -> Reals:
    """Phase encoders. Each frame has its own features and gains, and the mixing with its arms shuffled and shifted in phase."""
    arms = mixing.shape[1]
    shown = np.concatenate([random.permutation(inputs.shape[1]) for _ in range(frames * arms // inputs.shape[1] + 1)])
    readings = []
    for features in shown[: frames * (arms - 1)].reshape(frames, -1):
        own = random.permutation(mixing, axis=1) * np.exp(2j * np.pi * random.random(arms))
        readings.append(detected(np.exp(1j * inputs[:, features] * random.uniform(-np.pi, np.pi, arms - 1)), own, random))
    return np.hstack(readings)

"""SAX models for the parts in netlist.json, written by meshc. Wavelengths and lengths are in micrometres.

    import models
    s = models.circuit()(wl=1.55)
    s["port0", "port5"]  # from port 0 to port 5
"""

import json
from pathlib import Path

import jax
import jax.numpy as jnp
import sax

# A cell is thousands of wavelengths long, which single precision cannot hold.
jax.config.update("jax_enable_x64", True)

MICROMETRES_A_SECOND = 299792458e6


def _guide(wl, loss_db, length, neff, ng, index_at, dispersion):
    """`dispersion` is the slope of the group index by wavelength."""
    index = neff - (ng - neff) * (wl - index_at) / index_at - dispersion * (wl - index_at) ** 2 / (2 * wl)
    return 10 ** (-loss_db / 20) * jnp.exp(2j * jnp.pi * index * length / wl)


def _amplitudes(wl, coupling, slope, slope_at):
    turn = slope * (wl - slope_at) / (2 * jnp.sqrt(coupling * (1 - coupling)) + 1e-300)
    angle = jnp.arcsin(jnp.sqrt(coupling)) + turn
    return jnp.cos(angle), jnp.sin(angle)


def _two_by_two(upper, across, lower):
    return sax.reciprocal(
        {("in0", "out0"): upper, ("in0", "out1"): across, ("in1", "out0"): across, ("in1", "out1"): lower}
    )


def cell(
    wl=1.55, theta1=0.0, theta2=0.0, slope=0.0, slope_at=1.55,
    loss_db=0.0, length=0.0, neff=1.0, ng=1.0, index_at=1.55, dispersion=0.0,
):
    bar, cross = _amplitudes(wl, 0.5, slope, slope_at)
    guide = _guide(wl, loss_db, length, neff, ng, index_at, dispersion)
    one, other = guide * jnp.exp(1j * theta1), guide * jnp.exp(1j * theta2)
    across = 1j * bar * cross * (one + other)
    return _two_by_two(bar**2 * one - cross**2 * other, across, bar**2 * other - cross**2 * one)


def coupler(
    wl=1.55, coupling=0.5, slope=0.0, slope_at=1.55,
    loss_db=0.0, length=0.0, neff=1.0, ng=1.0, index_at=1.55, dispersion=0.0,
):
    bar, cross = _amplitudes(wl, coupling, slope, slope_at)
    guide = _guide(wl, loss_db, length, neff, ng, index_at, dispersion)
    return _two_by_two(guide * bar, 1j * guide * cross, guide * bar)


def shifter(wl=1.55, phase=0.0, loss_db=0.0, length=0.0, neff=1.0, ng=1.0, index_at=1.55, dispersion=0.0):
    guide = _guide(wl, loss_db, length, neff, ng, index_at, dispersion)
    return sax.reciprocal({("in0", "out0"): jnp.exp(1j * phase) * guide})


def waveguide(wl=1.55, loss_db=0.0, length=0.0, neff=1.0, ng=1.0, index_at=1.55, dispersion=0.0):
    return sax.reciprocal({("in0", "out0"): _guide(wl, loss_db, length, neff, ng, index_at, dispersion)})


def _reflector(wl, front, through, back):
    flat = jnp.ones_like(wl) + 0j
    return sax.reciprocal(
        {("in0", "in0"): front * flat, ("in0", "out0"): through * flat, ("out0", "out0"): back * flat}
    )


def mirror(wl=1.55, reflection=0.0):
    return _reflector(wl, reflection, 1j * jnp.sqrt(1 - reflection**2), reflection)


def index_step(wl=1.55, reflection=0.0):
    return _reflector(wl, reflection, jnp.sqrt(1 - reflection**2), -reflection)


def modulator(wl=1.55, factor=1.0):
    """At rest."""
    return _reflector(wl, 0.0, factor, 0.0)


def _hermite(at, hertz, samples):
    if len(hertz) == 1:
        return samples[0] * jnp.ones_like(at)
    low = jnp.clip(jnp.searchsorted(hertz, at) - 1, 0, len(hertz) - 2)
    above, step = at - hertz[low], hertz[low + 1] - hertz[low]
    share, chord, tangents = above / step, (samples[low + 1] - samples[low]) / step, jnp.gradient(samples, hertz)
    bend = (1 - share) * (tangents[low] - chord) - share * (tangents[low + 1] - chord)
    return samples[low] + above * (chord + (1 - share) * bend)


def _sampled(part):
    """A part from a file. It is NaN outside that file's frequencies."""
    hertz = jnp.array(part["hertz"])

    def model(wl=1.55):
        at = MICROMETRES_A_SECOND / jnp.asarray(wl)
        known = jnp.where((at > hertz[0] * (1 - 1e-9)) & (at < hertz[-1] * (1 + 1e-9)), 1 + 0j, jnp.nan)
        matrix = {(port, port): 0 * known for port in part["ports"]}
        for element in part["elements"]:
            magnitude, phase = (_hermite(at, hertz, jnp.array(element[key])) for key in ("magnitudes", "phases"))
            matrix[element["from"], element["to"]] = known * magnitude * jnp.exp(1j * phase)
        return matrix

    return model


MODELS = {model.__name__: model for model in (cell, coupler, shifter, waveguide, mirror, index_step, modulator)}


def circuit(**options):
    """The model of the netlist beside this file. Options go to sax.circuit."""
    netlist = json.loads(Path(__file__).with_name("netlist.json").read_text(encoding="utf-8"))
    sampled = {name: _sampled(part) for name, part in netlist.pop("sampled", {}).items()}
    return sax.circuit(netlist, models=MODELS | sampled, **options)[0]

package org.meshc.compiler.bench;

import org.meshc.grammar.source.Code;

/** What can be wrong with a bench. */
public enum BenchCode implements Code {
    BAD_BENCH("""
            A bench is one chain: a laser of one wavelength, an slm, then any lenses, distances, masks, apertures,
            scatterers and further modulators, and finally the cameras. To record in front of or behind a lens's
            focal plane, give the plane a defocus."""),
    ALIASING("""
            The field is sampled on the modulator's grid of modes. Outside the following limits it aliases, and the
            computed image is wrong. Behind a lens of focal length f, with N modes along the longer side, a plane
            must lie within λ f² / (N pitch²) of the focus. Without a lens the light spreads sideways, and the grid
            must be zero-padded to contain it. This is automatic unless `oversample` is given. A plane with a `size`
            needs no padding. An aperture must be at least four samples wide, and the modes of a second modulator no
            finer than the samples of the light that reaches it."""),
    MODES_DO_NOT_FIT("""
            Each mode takes at least one pixel of the modulator's panel, which has 1280 × 1024 pixels unless `panel`
            says otherwise. Likewise each value of a data row takes at least one mode, so a vocabulary cannot have
            more words than the modulator has modes."""),
    BENCH_TOO_LARGE("""
            A plane has the modulator's rows and columns, each times `oversample`. It may have 8,192 samples along a
            side, and all planes together 33,554,432. Without a lens the padding grows with the distance, and with the
            inverse square of the pitch, unless the plane has a `size`. The same limits hold for the light at the other
            elements, and a scatterer's matrix may have 134,217,728 entries."""),
    TOO_MANY_CHANNELS("""
            A channel is one pixel of one camera, so there cannot be more channels than pixels. Add planes, each of
            which sees different speckle, or raise `oversample` to 2, or use more modes."""),
    PLANES_TOO_CLOSE("""
            Speckle changes along the beam over a length of 8 λ (f / (N pitch))². The correlation between the images
            of two planes is 0.15 at half this distance, and 0.90 at an eighth of it. Closer planes add channels with
            little new information."""),
    ORDERS_LOST("""
            Behind a lens, square modes send some of their light into higher diffraction orders, more than λ f / (2
            pitch) from the axis. The simulation passes only the zeroth order to an element there, so a wider real
            aperture would pass more light and sharper edges than is computed. Use more and smaller modes to keep
            more of the image's spectrum."""),
    UNTRAINED_MASKS("""
            A free mask starts flat, and only a train block with `optimize = gradient(…)` changes it. To compare with
            flat masks and get no warning, write gradient(epochs = 0)."""),
    REDUNDANT_PIXELS("""
            Behind a lens, the image from N × N modes is fully determined by (2N − 1)² readings, which `oversample =
            2` gives. Finer pixels are linear combinations of those, and add nothing that a readout can use.""");

    private final String explanation;

    BenchCode(String explanation) {
        this.explanation = explanation;
    }

    @Override
    public String explanation() {
        return explanation;
    }

    @Override
    public Severity severity() {
        return switch (this) {
            case PLANES_TOO_CLOSE, REDUNDANT_PIXELS, ORDERS_LOST, UNTRAINED_MASKS -> Severity.WARNING;
            default -> Severity.ERROR;
        };
    }
}

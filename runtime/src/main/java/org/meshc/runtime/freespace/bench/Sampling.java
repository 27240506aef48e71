package org.meshc.runtime.freespace.bench;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.freespace.element.Aperture;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.Lengths;
import org.meshc.runtime.freespace.element.RayMatrix;
import org.meshc.runtime.freespace.element.SampleAxis;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.freespace.element.SamplingFault;
import org.meshc.runtime.freespace.element.Scatterer;
import org.meshc.runtime.freespace.element.Screen;
import org.meshc.runtime.freespace.element.Transport;

/**
 * The grid of the light at each screen of a bench, and the transports between them.
 *
 * @param last from the last screen to a plane with no defocus
 */
public record Sampling(List<Placed> screens, Transport last) {
    /**
     * A screen, and how the light reaches it.
     *
     * @param index its place in the chain
     * @param touches whether it follows another screen directly
     */
    public record Placed(int index, Screen screen, boolean touches, Transport transport, Transport.Target target) {
        public SampleGrid arriving() {
            return target.kept();
        }

        public SampleGrid leaving() {
            return screen.leaving(arriving());
        }
    }

    /** Takes a chain that starts with the modulator. */
    public static Sampling of(double wavelength, Modulator first, List<Element> chain) {
        List<Placed> screens = new ArrayList<>();
        SampleGrid grid = first.grid();
        RayMatrix rays = RayMatrix.IDENTITY;
        for (int index = 0; index < chain.size(); index++) {
            rays = rays.then(chain.get(index).rays());
            if (chain.get(index) instanceof Screen screen) {
                Transport transport = Transport.of(wavelength, grid, rays);
                boolean touches = index == 0 || chain.get(index - 1) instanceof Screen;
                Transport.Target target = touches
                        ? new Transport.Target(grid, grid, false)
                        : transport.onto(touching(chain.subList(index, chain.size())));
                screens.add(new Placed(index, screen, touches, transport, target));
                grid = screen.leaving(target.kept());
                rays = RayMatrix.IDENTITY;
            }
        }
        return new Sampling(List.copyOf(screens), Transport.of(wavelength, grid, rays));
    }

    /** The screen at this place in the chain, unless a lens or a distance stands there. */
    public Optional<Placed> screen(int index) {
        return screens.stream().filter(placed -> placed.index == index).findFirst();
    }

    /** The screens at the start, up to the first that gives the light a grid of its own. */
    private static List<Screen> touching(List<Element> rest) {
        List<Screen> screens = new ArrayList<>();
        for (Element element : rest) {
            if (!(element instanceof Screen screen)) {
                break;
            }
            screens.add(screen);
            if (screen.kind().equals(Scatterer.KIND)) {
                break;
            }
        }
        return screens;
    }

    /** The padding that keeps the steepest plane wave within a picture at this defocus. */
    public int minOversample(double defocus) {
        Transport transport = last.defocused(defocus);
        return isBeforeTheScreen(defocus)
                ? 1
                : SampleAxis.atLeast(1
                        + Math.max(
                                transport.spread(0) / last.source().y().count(),
                                transport.spread(1) / last.source().x().count()));
    }

    private boolean isBeforeTheScreen(double defocus) {
        return last.rays().a() == 1 && last.rays().c() == 0 && last.rays().b() + defocus < 0;
    }

    /** What is wrong at a screen. */
    public static List<SamplingFault> check(Placed placed) {
        if (placed.transport.isTooFar()) {
            return List.of(tooFar(""));
        }
        if (placed.arriving().side() > Bench.MAX_SAMPLES_A_SIDE) {
            return List.of(new SamplingFault(
                    SamplingFault.Cause.TOO_LARGE,
                    "",
                    "the light that reaches this element needs more than " + Bench.MAX_SAMPLES_A_SIDE
                            + " samples per side",
                    "use a shorter distance or a larger pitch, or put an aperture before it"));
        }
        List<SamplingFault> faults =
                new ArrayList<>(placed.screen.check(placed.arriving()).stream().toList());
        SampleAxis axis = placed.arriving().x();
        if (!placed.touches
                && placed.transport.fourier()
                && placed.transport.source().square()
                && placed.screen.kind().equals(Aperture.KIND)
                && placed.screen.values()[0] > axis.width() / 2 * (1 + 1e-9)) {
            faults.add(new SamplingFault(
                    SamplingFault.Cause.ORDERS_LOST,
                    "radius",
                    "this aperture passes higher diffraction orders of the square modes, which the simulation discards",
                    "keep the radius within " + Lengths.micrometres(axis.width() / 2, RoundingMode.DOWN)
                            + ", or use more modes of a smaller pitch"));
        }
        return faults;
    }

    private static SamplingFault tooFar(String argument) {
        return new SamplingFault(
                SamplingFault.Cause.ALIASING,
                argument,
                "the light spreads beyond its sampling grid before it reaches this element",
                "use a shorter distance, a larger pitch or a lens");
    }

    /** What is wrong with a plane of this many pixels. */
    public Optional<SamplingFault> check(Plane plane, double pixels) {
        Transport transport = last.defocused(plane.defocus());
        if (transport.fourier()) {
            return checkFocus(plane, transport, pixels);
        }
        if (isBeforeTheScreen(plane.defocus())) {
            return Optional.of(new SamplingFault(
                    SamplingFault.Cause.IMPOSSIBLE,
                    "defocus",
                    "this plane lies before the " + (screens.size() == 1 ? "modulator" : "last element"),
                    "keep the defocus above " + Lengths.millimetres(-last.rays().b(), RoundingMode.DOWN)));
        }
        int needed = minOversample(plane.defocus());
        if (plane.size().isEmpty() && plane.oversample() < needed) {
            return Optional.of(new SamplingFault(
                    SamplingFault.Cause.ALIASING,
                    "oversample",
                    "the light spreads past the edge of this image",
                    needed > Bench.MAX_SAMPLES_A_SIDE
                            ? "give the plane a `size`"
                            : "use `oversample = " + needed + "`, leave it out, or give a `size`"));
        }
        return transport.isTooFar() ? Optional.of(tooFar("defocus")) : Optional.empty();
    }

    private Optional<SamplingFault> checkFocus(Plane plane, Transport transport, double pixels) {
        SampleGrid source = last.source();
        double step = transport.chirpStep();
        if (!(step <= 1 + 1e-12)) {
            // The step grows as the defocus and as the square of the pitch, if the plane starts from the focus.
            return Optional.of(new SamplingFault(
                    SamplingFault.Cause.ALIASING,
                    "defocus",
                    "this plane is too far from the focus, and its image would alias",
                    last.rays().a() != 0 || last.rays().d() != 0 || screens.size() > 1
                            ? "move it nearer, or write the distance as propagate(…), for which the sampling is chosen"
                            : "keep the defocus within ±"
                                    + Lengths.millimetres(Math.abs(plane.defocus()) / step, RoundingMode.DOWN)
                                    + ", or make the pitch at most "
                                    + Lengths.micrometres(source.y().pitch() / Math.sqrt(step), RoundingMode.DOWN)));
        }
        long side = (long) Math.min(source.y().count(), source.x().count()) * plane.oversample();
        if (plane.size().orElse(0) > side) {
            return Optional.of(new SamplingFault(
                    SamplingFault.Cause.IMPOSSIBLE,
                    "size",
                    "the lens's image has only " + side + " samples per side",
                    "use a smaller `size`, or more `oversample`"));
        }
        // A picture is the transform of the field's autocorrelation. Twofold oversampling holds all its values, and
        // gets no warning for its one spare row and column.
        long independent = (2L * source.y().count() - 1) * (2L * source.x().count() - 1);
        return pixels <= 4 * source.samples()
                ? Optional.empty()
                : Optional.of(new SamplingFault(
                        SamplingFault.Cause.REDUNDANT_PIXELS,
                        "oversample",
                        "this plane has " + (long) pixels + " pixels, but only " + independent + " can be independent",
                        "use `oversample = " + 2 * plane.bin() + "`, and add planes for more channels"));
    }
}

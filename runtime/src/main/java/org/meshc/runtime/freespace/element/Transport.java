package org.meshc.runtime.freespace.element;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.freespace.field.AxisTransform;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.freespace.field.Separable;
import org.meshc.runtime.layer.Layer;

/**
 * The light's way from one screen to the next or to a camera: all its lenses and distances as one ray matrix. By the Collins integral that is a chirp and a Fourier transform, or else a distance and a magnification. The first suits a plane near a focus, and the second any other.
 *
 * @param rays they include the curvature of the source
 * @param fourier whether it is computed in the first way
 */
public record Transport(double wavelength, SampleGrid source, RayMatrix rays, boolean fourier) {
    /** The largest error in a square mode's envelope away from the focus. */
    private static final double ENVELOPE_ERROR = 6e-3;

    /**
     * What is computed of the light at the end.
     *
     * @param whole the grid of the Fourier transform, or that of the image
     * @param kept its middle, or for an image more than all of it
     * @param watched whether it is only looked at, so that its samples may hold light that is too steep for them
     */
    public record Target(SampleGrid whole, SampleGrid kept, boolean watched) {}

    public static Transport of(double wavelength, SampleGrid source, RayMatrix elements) {
        RayMatrix rays = new RayMatrix(1, 0, source.curvature(), 1).then(elements);
        return new Transport(
                wavelength,
                source,
                rays,
                rays.c() != 0 && new Transport(wavelength, source, rays, true).chirpStep() <= 1 + 1e-12);
    }

    /** The way to a plane behind this one's end, computed as this is. */
    public Transport defocused(double metres) {
        return new Transport(wavelength, source, rays.then(RayMatrix.distance(metres)), fourier);
    }

    /** By how many times π the chirp steps between the outermost samples. Above 1 it aliases. */
    public double chirpStep() {
        return Math.abs(rays.a() / rays.b())
                / wavelength
                * Math.max(
                        source.y().width() * source.y().pitch(),
                        source.x().width() * source.x().pitch());
    }

    /** The distance before the magnification. */
    public double distance() {
        return rays.b() / rays.a();
    }

    /** Whether the distance is too long, or the image too small, for its kernel to be computed. */
    public boolean isTooFar() {
        return !fourier
                && !(Math.abs(distance())
                        <= AngularSpectrum.maxDistance(
                                wavelength,
                                Math.min(source.y().pitch(), source.x().pitch())));
    }

    /** The samples that the steepest plane wave adds to an image along an axis, on both sides together. */
    public double spread(int axis) {
        double sine = wavelength / (2 * source.axis(axis).pitch());
        return fourier || distance() == 0
                ? 0
                : 2
                        * Math.abs(distance())
                        * sine
                        / Math.sqrt(Math.max(0, 1 - 2 * sine * sine))
                        / source.axis(axis).pitch();
    }

    /** The angle within which light reaches a point at the end. It sets the size of the speckle. */
    public double cone() {
        double width = Math.max(source.y().width(), source.x().width());
        return fourier
                ? width / Math.abs(rays.b())
                : Math.min(wavelength / source.y().pitch(), width / Math.abs(distance())) / Math.abs(rays.a());
    }

    /** The grid that these touching screens need. A mask's own rows and columns come first, so that a user can predict it. */
    public Target onto(List<Screen> screens) {
        List<? extends Screen> deciding = PhaseMask.among(screens).isEmpty()
                ? screens
                : List.copyOf(PhaseMask.among(screens).values());
        if (fourier) {
            SampleGrid whole = transformed(axis -> deciding.stream()
                    .mapToInt(
                            screen -> screen.resolution(axis, source.axis(axis).count(), period(axis)))
                    .max()
                    .orElseThrow());
            return new Target(whole, whole, false);
        }
        return image(
                axis -> distance() == 0
                        ? source.axis(axis).count()
                        : deciding.stream()
                                .mapToInt(screen -> screen.samples(
                                        axis,
                                        Math.abs(rays.a()) * source.axis(axis).pitch(),
                                        lit(axis)))
                                .min()
                                .orElseThrow(),
                false);
    }

    /** The samples of an image that hold all but its faint tails. */
    private int lit(int axis) {
        return source.axis(axis).count() + 2 * SampleAxis.atLeast(0.75 * spread(axis) + 8);
    }

    /** A camera's grid: the source's samples times {@code oversample}, or the middle {@code size} of those. */
    public Target picture(int oversample, OptionalInt size) {
        IntUnaryOperator padded =
                axis -> SampleAxis.atLeast((double) source.axis(axis).count() * oversample);
        if (!fourier) {
            return image(axis -> size.orElse(padded.applyAsInt(axis)), true);
        }
        SampleGrid whole = transformed(padded);
        return new Target(
                whole, middle(whole, axis -> size.orElse(whole.axis(axis).count())), true);
    }

    /** A grid on which to look at the light, of at most this many samples a side unless the source has more. */
    public Target view(int maxSide) {
        return fourier || distance() == 0
                ? picture(1, OptionalInt.empty())
                : image(axis -> Math.max(source.axis(axis).count(), Math.min(maxSide, lit(axis))), true);
    }

    /** The width after which the Fourier transform of point modes repeats. */
    private double period(int axis) {
        return wavelength * Math.abs(rays.b()) / source.axis(axis).pitch();
    }

    private SampleGrid transformed(IntUnaryOperator sizes) {
        return SampleGrid.of(
                axis -> source.axis(axis).transformed(sizes.applyAsInt(axis), period(axis)),
                false,
                rays.d() / rays.b());
    }

    private Target image(IntUnaryOperator sizes, boolean watched) {
        SampleGrid whole = SampleGrid.of(
                axis -> source.axis(axis).magnified(rays.a()), source.square() && distance() == 0, rays.c() / rays.a());
        return new Target(whole, middle(whole, sizes), watched);
    }

    private static SampleGrid middle(SampleGrid grid, IntUnaryOperator sizes) {
        return SampleGrid.of(axis -> grid.axis(axis).middle(sizes.applyAsInt(axis)), grid.square(), grid.curvature());
    }

    /**
     * The layer to a target, which leaves its input as it was. Empty if it would change nothing.
     *
     * @param from the metres {@code [y, x]} by which the source lies off its place, as {@code to} is for the target
     * @param phases whether the phases at the end matter
     */
    public Optional<Layer<FieldBatch, FieldBatch>> layer(Target target, double[] from, double[] to, boolean phases) {
        IntFunction<SampleAxis> in = axis -> source.axis(axis).moved(from[axis]);
        IntFunction<SampleAxis> out = axis -> target.kept.axis(axis).moved(to[axis]);
        if (fourier) {
            return Optional.of(new Separable(
                    transform(in.apply(0), out.apply(0), target.whole.y().count(), phases),
                    transform(in.apply(1), out.apply(1), target.whole.x().count(), phases)));
        }
        List<AngularSpectrum.Line> lines = List.of(line(in.apply(0), out.apply(0)), line(in.apply(1), out.apply(1)));
        if (distance() == 0
                && rays.a() > 0
                && lines.stream().allMatch(line -> line.shift() == 0 && line.inputs() == line.outputs())) {
            return Optional.empty();
        }
        return Optional.of(
                new AngularSpectrum(wavelength, distance(), source.square() && distance() != 0, target.watched)
                        .layer(lines.get(0), lines.get(1), rays.a() < 0));
    }

    /** The layer of a distance of a {@linkplain FreeSpace#isMigrated migrated} kind. */
    public Layer<FieldBatch, FieldBatch> migrated(String kind, Target target) {
        AngularSpectrum waves = new AngularSpectrum(wavelength, distance(), false, true);
        AngularSpectrum.Line y = line(source.y(), target.kept.y());
        AngularSpectrum.Line x = line(source.x(), target.kept.x());
        return kind.equals(FreeSpace.PERIODIC) ? waves.periodic(y, x) : waves.unfaded(y, x);
    }

    private AngularSpectrum.Line line(SampleAxis in, SampleAxis out) {
        return new AngularSpectrum.Line(
                in.count(), out.count(), in.pitch(), out.magnified(1 / rays.a()).centre() - in.centre());
    }

    /** A square mode's light is weighted by a sinc of its own place and the output's. That is interpolated over the mode's place at Chebyshev nodes, each of which costs one transform. In the focal plane one is exact. */
    private AxisTransform transform(SampleAxis in, SampleAxis out, int size, boolean phases) {
        double chirp = rays.a() / (wavelength * rays.b());
        double turn = Math.copySign(Phases.FULL_TURN / size, rays.b());
        double[] nodes = nodes(in, source.square() ? Math.abs(chirp) * in.pitch() * in.width() / 2 : 0);
        List<AxisTransform.Term> terms = Arrays.stream(nodes)
                .mapToObj(node -> new AxisTransform.Term(
                        AxisTransform.Diagonal.of(
                                in.count(),
                                index -> new Polar(
                                        lagrange(nodes, node, in.position(index)) / Math.sqrt(size),
                                        Math.PI * chirp * Math.pow(in.position(index), 2)
                                                + turn * index * out.centre())),
                        Optional.empty(),
                        AxisTransform.Diagonal.of(
                                out.count(),
                                index -> new Polar(
                                        source.square()
                                                ? AngularSpectrum.sinc(turn * (index - out.centre()) / Phases.FULL_TURN
                                                        - chirp * node * in.pitch())
                                                : 1,
                                        phases ? turn * in.centre() * (index - out.centre()) : 0))))
                .toList();
        return AxisTransform.fourier(size, rays.b() < 0, terms);
    }

    /** Enough for a sinc whose argument varies by {@code ± cycles}, by the bound π^n / (n + 1) on its nth derivative. */
    private static double[] nodes(SampleAxis axis, double cycles) {
        int rank = 1;
        for (double bound = Math.PI * cycles; bound / (rank + 1) > ENVELOPE_ERROR; rank++) {
            bound *= Math.PI * cycles / 2 / (rank + 1);
        }
        int count = rank;
        double middle = (axis.position(0) + axis.position(axis.count() - 1)) / 2;
        return IntStream.range(0, count)
                .mapToDouble(node -> middle + axis.width() / 2 * Math.cos(Math.PI * (node + 0.5) / count))
                .toArray();
    }

    private static double lagrange(double[] nodes, double own, double position) {
        double product = 1;
        for (double node : nodes) {
            product *= node == own ? 1 : (position - node) / (own - node);
        }
        return product;
    }
}

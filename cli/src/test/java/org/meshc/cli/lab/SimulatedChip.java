package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.lab.drive.Calibration;

/**
 * A chip on a bench, with offsets and crosstalk, behind a driver that takes Qontrol's commands. It takes the list of
 * parts and links from meshc, and nothing else: its parser, its heaters, its cells and its solver are its own.
 */
final class SimulatedChip {
    static final int BITS = 16;
    static final double FULL_SCALE = 12;
    static final double TWIN = 0.06;
    static final double NEIGHBOUR = 0.01;
    static final double FLOOR_WATTS = 1e-3 * Math.pow(10, -3.5);

    /** What is wrong with it, beyond its offsets and crosstalk. */
    final Set<Integer> brokenHeaters = new HashSet<>();

    final Map<Integer, Integer> swappedFibres = new HashMap<>();

    /** The most that a detector reads, before its noise. */
    double fullScaleWatts = Double.POSITIVE_INFINITY;

    /** The share by which a heater's phase exceeds the linear one after a full turn. */
    double nonlinearity;

    /** By cell, the share that crosses its first and its second coupler. */
    private final Map<Integer, double[]> couplings = new HashMap<>();

    private final Wiring wiring;
    private final double wavelength;
    private final double launchedWatts;
    private final Random random;
    private final List<Heater> heaters = new ArrayList<>();
    private final Map<Integer, Double> volts = new HashMap<>();

    private record Heater(String name, int part, int arm, int channel, double offset, double piWatts, double ohms) {}

    private record Complex(double re, double im) {
        static final Complex ZERO = new Complex(0, 0);

        static Complex polar(double size, double angle) {
            return new Complex(size * Math.cos(angle), size * Math.sin(angle));
        }

        Complex plus(Complex other) {
            return new Complex(re + other.re, im + other.im);
        }

        Complex times(Complex other) {
            return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
        }
    }

    SimulatedChip(Wiring wiring, double wavelength, double launchedWatts, long seed) {
        this.wiring = wiring;
        this.wavelength = wavelength;
        this.launchedWatts = launchedWatts;
        random = new Random(seed);
        List<Integer> channels = new ArrayList<>(
                IntStream.range(0, 2 * wiring.parts().size()).boxed().toList());
        Collections.shuffle(channels, random);
        for (int part = 0; part < wiring.cells() + wiring.shifters(); part++) {
            for (int arm = 0; arm < (part < wiring.cells() ? 2 : 1); arm++) {
                String name = part < wiring.cells()
                        ? "cell" + part + ".theta" + (arm + 1)
                        : "shifter" + (part - wiring.cells());
                heaters.add(new Heater(
                        name,
                        part,
                        arm,
                        channels.get(heaters.size()),
                        random.nextDouble(2 * Math.PI),
                        random.nextDouble(0.018, 0.022),
                        random.nextDouble(450, 550)));
            }
        }
    }

    /** Gives each coupler's share a normal error of this size. */
    SimulatedChip unbalanced(double deviation) {
        IntStream.range(0, wiring.cells())
                .forEach(cell -> couplings.put(
                        cell, new double[] {random.nextGaussian(0.5, deviation), random.nextGaussian(0.5, deviation)}));
        return this;
    }

    /** Turns every heater's offset by a common phase, and by a normal error of its own. */
    void drift(double common, double deviation) {
        heaters.replaceAll(old -> new Heater(
                old.name,
                old.part,
                old.arm,
                old.channel,
                old.offset + random.nextGaussian(common, deviation),
                old.piWatts,
                old.ohms));
    }

    double[] couplings(int cell) {
        return couplings.getOrDefault(cell, new double[] {0.5, 0.5});
    }

    /** The table of a lab that knows everything about its heaters. */
    String trueTable() {
        return table(heater -> heater.offset + "," + 1e3 * heater.piWatts + "," + TWIN + "," + NEIGHBOUR);
    }

    /** The largest error of a table's offsets. Powers show only the difference between a cell's arms, up to a full turn. */
    double worstOffsetError(Calibration fitted) {
        IntToDoubleFunction error = index -> fitted.actuator(index).offset().orElseThrow() - heaters.get(index).offset;
        return IntStream.range(0, wiring.cells())
                .mapToDouble(cell -> Math.abs(Math.IEEEremainder(
                        error.applyAsDouble(2 * cell) - error.applyAsDouble(2 * cell + 1), 2 * Math.PI)))
                .max()
                .orElseThrow();
    }

    /** The table of a lab that has an ohmmeter and the foundry's nominal power for π. */
    String roughTable() {
        return table(heater -> ",20,,");
    }

    private String table(Function<Heater, String> knowledge) {
        return heaters.stream()
                .map(heater -> heater.name + "," + heater.channel + "," + knowledge.apply(heater) + "," + heater.ohms
                        + ",8," + FULL_SCALE + "," + BITS + ",1\n")
                .collect(Collectors.joining(
                        "",
                        "heater,channel,offset_rad,pi_power_mw,crosstalk_twin,crosstalk_neighbour,resistance_ohm,limit_v,dac_full_scale_v,dac_bits,format\n",
                        ""));
    }

    /** Obeys lines such as {@code V3=1.25}, to the nearest level of its converter. */
    void send(Path commands) throws IOException {
        double step = FULL_SCALE / ((1 << BITS) - 1);
        for (String line : Files.readAllLines(commands)) {
            assertThat(line).matches("V\\d+=\\d+\\.\\d+");
            int equals = line.indexOf('=');
            volts.put(
                    Integer.valueOf(line.substring(1, equals)),
                    step * Math.rint(Double.parseDouble(line.substring(equals + 1)) / step));
        }
    }

    /** The most that half a step of every converter can move all the phases, summed, at the present voltages. */
    double halfStepPhases() {
        double half = FULL_SCALE / ((1 << BITS) - 1) / 2;
        return heaters.stream()
                        .mapToDouble(
                                heater -> Math.PI * (2 * volts(heater) + half) * half / heater.ohms / heater.piWatts)
                        .sum()
                * (1 + TWIN + 8 * NEIGHBOUR);
    }

    private double volts(Heater heater) {
        return volts.getOrDefault(heater.channel, 0.0);
    }

    /** {@code [part][arm]} */
    private double[][] phases() {
        double[][] phases = new double[wiring.parts().size()][2];
        for (int index = 0; index < heaters.size(); index++) {
            Heater heater = heaters.get(index);
            double linear = brokenHeaters.contains(index)
                    ? 0
                    : Math.PI * Math.pow(volts(heater), 2) / heater.ohms / heater.piWatts;
            double own = linear * (1 + nonlinearity * linear / (2 * Math.PI));
            phases[heater.part][heater.arm] += heater.offset + own;
            phases[heater.part][1 - heater.arm] += TWIN * own;
            IntStream.range(4 * heater.part, 4 * heater.part + 4)
                    .map(new Lattice(wiring)::mate)
                    .filter(mate -> mate >= 0)
                    .map(mate -> mate / 4)
                    .filter(other -> other != heater.part)
                    .distinct()
                    .forEach(other -> Arrays.setAll(phases[other], arm -> phases[other][arm] + NEIGHBOUR * own));
        }
        return phases;
    }

    /** {@code [out][in]}: a cell is a coupler, two arms and a coupler. */
    private Complex[][] matrix(Part part, double[] arms, double[] shares) {
        double index = part.guide().index().neff()
                + (part.guide().index().neff() - part.guide().index().ng()) * (wavelength / 1550e-9 - 1);
        Complex guide = Complex.polar(
                Math.pow(10, -part.guide().lossDb() / 20),
                2 * Math.PI * index * part.guide().length() / wavelength);
        Complex[][] matrix = {{Complex.ZERO, Complex.ZERO}, {Complex.ZERO, Complex.ZERO}};
        if (part.kind() == Part.Kind.SHIFTER) {
            matrix[0][0] = guide.times(Complex.polar(1, arms[0]));
        }
        for (int path = 0; path < 8 && part.kind() == Part.Kind.CELL; path++) {
            int in = path & 1;
            int arm = (path >> 1) & 1;
            int out = path >> 2;
            double share = (in == arm ? 1 - shares[0] : shares[0]) * (arm == out ? 1 - shares[1] : shares[1]);
            matrix[out][in] = matrix[out][in].plus(
                    guide.times(Complex.polar(Math.sqrt(share), arms[arm] + Math.PI / 2 * ((in ^ arm) + (arm ^ out)))));
        }
        return matrix;
    }

    /** The field at each port, as real and imaginary parts, found by letting the light go round until it settles. */
    double[][] fields(int input) {
        double[][] phases = phases();
        int firstPort = wiring.parts().size() - wiring.ports();
        List<Complex[][]> matrices = IntStream.range(0, firstPort)
                .mapToObj(part -> matrix(wiring.part(part), phases[part], couplings(part)))
                .toList();
        Lattice lattice = new Lattice(wiring);
        Complex[] leaving = new Complex[4 * wiring.parts().size()];
        Arrays.fill(leaving, Complex.ZERO);
        leaving[4 * (firstPort + input)] = new Complex(1, 0);
        IntFunction<Complex> entering =
                terminal -> lattice.mate(terminal) < 0 ? Complex.ZERO : leaving[lattice.mate(terminal)];
        for (double change = 1; change > 1e-8; ) {
            change = 0;
            for (int terminal = 0; terminal < 4 * firstPort; terminal++) {
                Complex[][] matrix = matrices.get(terminal / 4);
                int side = terminal % 2;
                boolean forward = terminal % 4 >= 2;
                int from = terminal / 4 * 4 + (forward ? 0 : 2);
                Complex next = entering.apply(from)
                        .times(forward ? matrix[side][0] : matrix[0][side])
                        .plus(entering.apply(from + 1).times(forward ? matrix[side][1] : matrix[1][side]));
                change = Math.max(
                        change, Math.abs(next.re - leaving[terminal].re) + Math.abs(next.im - leaving[terminal].im));
                leaving[terminal] = next;
            }
        }
        return IntStream.range(0, wiring.ports())
                .mapToObj(port -> entering.apply(4 * (firstPort + port)))
                .map(field -> new double[] {field.re, field.im})
                .toArray(double[][]::new);
    }

    /** Shows each frame of a folder, with light at the port that it asks for, and fills in the template with noisy powers. */
    Path record(Path folder, IntUnaryOperator inputOfFrame) throws IOException {
        List<String> template = Files.readAllLines(folder.resolve("readings.template.csv"));
        int[] ports = Stream.of(template.get(0).split(",", -1))
                .skip(2)
                .mapToInt(name -> Integer.parseInt(name.replaceAll("\\D", "")))
                .toArray();
        List<String> lines = new ArrayList<>(List.of(template.get(0)));
        for (int frame = 0; frame < template.size() - 1; frame++) {
            send(folder.resolve(String.format(Locale.ROOT, "frames/%06d.txt", frame)));
            double[][] fields = fields(inputOfFrame.applyAsInt(frame));
            lines.add(template.get(frame + 1).replaceAll(",+$", "")
                    + Arrays.stream(ports)
                            .mapToObj(port -> fields[swappedFibres.getOrDefault(port, port)])
                            .map(field -> ","
                                    + (Math.min(
                                                    fullScaleWatts,
                                                    launchedWatts * (field[0] * field[0] + field[1] * field[1]))
                                            + FLOOR_WATTS * random.nextGaussian()))
                            .collect(Collectors.joining()));
        }
        return Files.write(folder.resolve("readings.csv"), lines);
    }

    /** Carries out the plan that {@code meshc calibrate} left in a folder. */
    Path recordPlan(Path folder) throws IOException {
        List<String> plan = Files.readAllLines(folder.resolve("plan.csv"));
        return record(folder, frame -> Integer.parseInt(plan.get(frame + 1).split(",", 4)[2]));
    }
}

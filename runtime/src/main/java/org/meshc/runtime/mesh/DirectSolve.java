package org.meshc.runtime.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.Plan;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Solver;
import org.meshc.runtime.data.Features;

/**
 * The watts of a circuit, from a whole solve for each row and frame. On a real chip an encoder's heaters also retune the cells
 * around it, so no part of the circuit is constant.
 */
public final class DirectSolve {
    private DirectSolve() {}

    /** Gives {@code [channel][row]}, without noise. The chip takes the wanted phases to what it really does. */
    public static double[][] watts(List<Frame> frames, Function<Settings, Circuit> chip, Features inputs) {
        Circuit hardware = chip.apply(frames.get(0).circuit().settings());
        Layout layout = hardware.layout();
        List<Double> wavelengths = Arrays.stream(layout.wavelengths()).boxed().toList();
        Plan plan = new Plan(
                SignalFlow.openingToo(hardware, part -> part < layout.wiring().cells()),
                SignalFlow.launchedByLasers(layout),
                SignalFlow.arrivingAtDetectors(layout));
        Channels channels = Channels.of(frames);
        double[][] watts = new double[channels.count()][inputs.rows()];
        int count = inputs.rows() * frames.size();
        int lanes = Solver.lanesFor(plan, count, layout.wiring().passages().count());
        Solver solver = new Solver(plan, lanes);
        for (int first = 0; first < count; first += lanes) {
            List<Scattering> states = IntStream.range(first, Math.min(count, first + lanes))
                    .mapToObj(state -> new Scattering(
                            chip.apply(Frame.showing(frames, inputs, state).settings())))
                    .toList();
            for (Laser line : layout.lasers()) {
                solver.factor(states, line.wavelength());
                solver.launch(SignalFlow.launchedBy(layout.wiring(), line.port()));
                int reading = wavelengths.indexOf(line.wavelength()) * channels.detectors();
                for (Detector detector : layout.detectors()) {
                    int wave = SignalFlow.arrivingAt(layout.wiring(), detector.port());
                    double[] real = solver.real(wave);
                    double[] imaginary = solver.imaginary(wave);
                    double unit = line.deliveredWatts() * layout.couplingEfficiency(detector);
                    for (int lane = 0; lane < states.size(); lane++) {
                        int state = first + lane;
                        watts[channels.of(state % frames.size(), reading)][state / frames.size()] +=
                                unit * (real[lane] * real[lane] + imaginary[lane] * imaginary[lane]);
                    }
                    reading++;
                }
            }
        }
        return watts;
    }
}

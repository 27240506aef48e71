package org.meshc.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.engine.option.Drives;
import org.meshc.engine.option.SignalRequest;
import org.meshc.engine.option.Sweeps;
import org.meshc.engine.option.UsageException;

/**
 * What to simulate.
 *
 * @param sweep such as {@code 1540nm:1560nm:2001}, which replaces the laser's wavelengths
 * @param ports the only paths to solve, each as {@code IN:OUT}
 * @param input rows of scaled inputs, whose readings are written
 * @param noise whether those readings, and the waveforms, have the detectors' noise
 * @param probes terminals inside the circuit, such as {@code tap.out[1]}, whose fields are written
 * @param rf such as {@code 1GHz:40GHz:391}, at which the radio response is written
 * @param drive a file, or such as {@code prbs:10GHz}, whose waveforms are written
 * @param align whether those begin when the first light arrives
 */
public record Simulation(
        Optional<String> sweep,
        List<String> ports,
        Optional<Path> input,
        boolean noise,
        List<String> probes,
        Optional<String> rf,
        Optional<String> drive,
        boolean align) {
    /** The usual paths, at the lasers' wavelengths. */
    public static final Simulation DEFAULT =
            new Simulation(Optional.empty(), List.of(), Optional.empty(), false, List.of());

    public Simulation {
        ports = List.copyOf(ports);
        probes = List.copyOf(probes);
        if (noise && input.isEmpty() && drive.isEmpty()) {
            throw new UsageException("--noise applies to the readings of --input, or the waveforms of --drive");
        } else if (align && drive.isEmpty()) {
            throw new UsageException("--align applies to the waveforms of --drive");
        }
    }

    /** With steady light alone. */
    public Simulation(
            Optional<String> sweep, List<String> ports, Optional<Path> input, boolean noise, List<String> probes) {
        this(sweep, ports, input, noise, probes, Optional.empty(), Optional.empty(), false);
    }

    public static Simulation ofSweep(String sweep) {
        return new Simulation(Optional.of(sweep), List.of(), Optional.empty(), false, List.of());
    }

    /** The files that it reads. */
    List<Path> files() {
        return Stream.concat(input.stream(), drive.flatMap(Drives::file).stream())
                .toList();
    }

    SignalRequest signals() {
        return new SignalRequest(rf.map(Sweeps::hertz), drive.map(Drives::of), align, noise);
    }
}

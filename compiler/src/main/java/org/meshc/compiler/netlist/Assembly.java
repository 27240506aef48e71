package org.meshc.compiler.netlist;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.design.StatedRequirement;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.io.InputException;

/** Finishes a netlist once its last statement has run. */
public final class Assembly {
    /** Further than this from 1550 nm, an index that is given was hardly meant for 1550 nm. */
    private static final double FAR = 100e-9;

    private Assembly() {}

    public static Netlist.BuiltChip chip(String name, Netlist netlist) {
        new Fabrication(netlist).build();
        Chip chip = netlist.hardware.build(name, netlist.options);
        return new Netlist.BuiltChip(chip, netlist.options, netlist.lacksIndexWavelength());
    }

    public static CircuitDesign circuit(
            String name, Span span, Optional<Span> chipText, Netlist netlist, Optional<FitSettings> fit, Log log) {
        netlist.modulators.forEach(Assembly::requireInFibre);
        requireConnected(netlist, log);
        Optional<Chip> mounted = netlist.chip();
        Schematic schematic = mounted.map(chip -> SchematicTracer.trace(netlist, chip.wiring()))
                .orElse(Schematic.EMPTY);
        Map<Face, Integer> ports = mounted.isPresent() ? namedPorts(netlist, mounted.get()) : fabricate(netlist, log);
        Chip chip = mounted.orElseGet(() -> netlist.hardware.build(name, netlist.options));
        int[] numbering = netlist.hardware.wiring.numbering();
        IntUnaryOperator onChip = part -> mounted.isPresent() ? part : numbering[part];
        List<Laser> lasers = new ArrayList<>();
        List<Detector> detectors = new ArrayList<>();
        for (Netlist.Instrument instrument : netlist.instruments()) {
            Integer port = ports.get(instrument.face());
            if (port != null) {
                instrument.face().lines().forEach(line -> lasers.add(line.at(port)));
                instrument.what().detectors().forEach(detector -> detectors.add(detector.at(port)));
            }
        }
        Circuit pinned = netlist.pins.applyTo(chip, onChip, lasers, detectors);
        checkWavelengths(netlist, chip.wiring(), span);
        List<UnitaryTarget> unitaries = netlist.unitaries.stream()
                .map(unitary -> unitary.renumbered(numbering))
                .toList();

        List<StatedRequirement> required = List.copyOf(netlist.requirements);
        return new CircuitDesign(
                name,
                span,
                chipText,
                netlist.options,
                pinned,
                schematic,
                unitaries,
                required,
                netlist.unknowns.build(onChip),
                fit);
    }

    /** The instruments that are joined to the chip's own ports. The placer finds ports for the others. */
    private static Map<Face, Integer> namedPorts(Netlist netlist, Chip chip) {
        Map<Face, Integer> ports = new HashMap<>();
        for (Netlist.Instrument instrument : netlist.instruments()) {
            instrument.face().farPort().ifPresent(port -> ports.put(instrument.face(), port));
        }
        ports.values().removeIf(port -> port >= chip.wiring().ports());
        return ports;
    }

    private static Map<Face, Integer> fabricate(Netlist netlist, Log log) {
        for (Netlist.Port port : netlist.ports) {
            if (port.inner().far().isEmpty()) {
                String message = "nothing inside the circuit is connected to `" + port.name() + "`";
                log.report(CircuitCode.UNUSED_PORT.at(port.span(), message));
            }
        }
        return new Fabrication(netlist).build();
    }

    /** A purpose-built stage may have open terminals, like any part. On a chip, open ends would have nowhere to go. */
    private static void requireConnected(Netlist netlist, Log log) {
        List<Diagnostic> faults = new ArrayList<>();
        for (Netlist.Instrument instrument : netlist.instruments()) {
            if (instrument.face().far().isEmpty()) {
                boolean isLaser = instrument.what().detectors().isEmpty();
                String message = isLaser ? "this laser is not connected" : "this detector is not connected";
                faults.add(CircuitCode.NOT_CONNECTED.at(instrument.span(), message));
            }
        }
        for (Netlist.Node<Stage> stage : netlist.stages) {
            long fed = joined(stage.inputs());
            if (fed == 0 || (netlist.isOnChip() && fed < stage.inputs().size())) {
                faults.add(CircuitCode.NOT_CONNECTED.at(stage.span(), "an input of this stage is not connected"));
            } else if (netlist.isOnChip()
                    && joined(stage.outputs()) < stage.outputs().size()) {
                faults.add(CircuitCode.NOT_CONNECTED.at(stage.span(), "an output of this stage is not connected"));
            }
        }
        faults.forEach(fault -> log.report(fault.withHelp("connect it with ->")));
        if (!faults.isEmpty()) {
            throw CompileError.reported();
        }
    }

    private static void requireInFibre(Located<Face> input) {
        if (input.value().next().filter(face -> !face.lines().isEmpty()).isEmpty()) {
            throw new CompileError(
                    LanguageCode.MISPLACED,
                    input.span(),
                    "on a chip, a modulator must be in a laser's fibre, but this one does not directly follow a laser",
                    "write laser(…) -> modulator(…) -> …, or leave out `on CHIP` to have the circuit purpose-built");
        }
    }

    private static long joined(List<Face> bus) {
        return bus.stream().filter(face -> face.far().isPresent()).count();
    }

    /** The parts must be known at some wavelength, and at those of the lasers. */
    private static void checkWavelengths(Netlist netlist, Wiring wiring, Span circuit) {
        requireKnown(wiring, wiring.range().shortest(), circuit);
        for (Netlist.Instrument laser : netlist.lasers) {
            for (Laser line : laser.what().lines()) {
                requireKnown(wiring, line.wavelength(), laser.span());
                if (netlist.lacksIndexWavelength() && Math.abs(line.wavelength() - Guide.REFERENCE_WAVELENGTH) > FAR) {
                    String message =
                            "this laser is far from 1550 nm, but the program gives `neff` without its reference wavelength";
                    String help = "add index_at = " + Quantity.digits(Unit.NANOMETRE.count(line.wavelength()))
                            + " nm beside neff, or index_at = 1550 nm";
                    throw new CompileError(CircuitCode.UNANCHORED_INDEX, laser.span(), message, help);
                }
            }
        }
    }

    private static void requireKnown(Wiring wiring, double wavelength, Span span) {
        try {
            wiring.requireKnownAt(wavelength);
        } catch (InputException outside) {
            throw new CompileError(InputCode.OUTSIDE_DATA, span, String.valueOf(outside.getMessage()));
        }
    }
}

package org.meshc.runtime.circuit.model;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.math.Decibels;

/**
 * A chip with a purpose: all of a circuit that stays the same from one repeat to the next.
 *
 * @param roles one for each cell
 * @param encoders the cells that carry the data, in order
 * @param modulations by cell, for the encoders that are not {@link Modulation#PLAIN}
 * @param references the cells on the reference arms
 */
public record Layout(
        Chip chip,
        List<Role> roles,
        List<Integer> encoders,
        Map<Integer, Modulation> modulations,
        List<Integer> references,
        List<Laser> lasers,
        List<Detector> detectors) {

    public Layout {
        roles = List.copyOf(roles);
        encoders = List.copyOf(encoders);
        references = List.copyOf(references);
        lasers = List.copyOf(lasers);
        detectors = List.copyOf(detectors);
        modulations = Map.copyOf(modulations);
    }

    /** A chip whose cells have these roles, with no encoders and no instruments. */
    public static Layout of(Chip chip, List<Role> roles) {
        return new Layout(chip, roles, List.of(), Map.of(), List.of(), List.of(), List.of());
    }

    Layout withChip(Chip other) {
        return new Layout(other, roles, encoders, modulations, references, lasers, detectors);
    }

    public Layout withDetectors(List<Detector> others) {
        return new Layout(chip, roles, encoders, modulations, references, lasers, others);
    }

    /** The modulation of the encoder at this index in {@link #encoders}. */
    public Modulation modulation(int encoder) {
        return modulations.getOrDefault(encoders.get(encoder), Modulation.PLAIN);
    }

    public Wiring wiring() {
        return chip.wiring();
    }

    public Layout withLasers(List<Laser> others) {
        return new Layout(chip, roles, encoders, modulations, references, others, detectors);
    }

    /** The first line at each port. */
    public Collection<Laser> firstLines() {
        Map<Integer, Laser> first = new LinkedHashMap<>();
        lasers.forEach(line -> first.putIfAbsent(line.port(), line));
        return first.values();
    }

    /** Each laser's first line, tuned to every one of these wavelengths. */
    public Layout sweptOver(double[] sweep) {
        return withLasers(firstLines().stream()
                .flatMap(line -> Arrays.stream(sweep).mapToObj(line::tunedTo))
                .toList());
    }

    /** The power of a line once it is on the chip. */
    public double launchedWatts(Laser line) {
        return line.deliveredWatts() * Decibels.toRatio(-chip.couplingLossDb());
    }

    /** Whether every wavelength is a reading of its own, as in an ensemble. Otherwise a detector's signal is its strongest. */
    public boolean readsEveryWavelength() {
        return !encoders.isEmpty();
    }

    /** The cell on each arm: the encoders, then the references. */
    public List<Integer> arms() {
        return Stream.concat(encoders.stream(), references.stream()).toList();
    }

    public int[] cellsWith(Role role) {
        return IntStream.range(0, roles.size())
                .filter(cell -> roles.get(cell) == role)
                .toArray();
    }

    public int cellsInUse() {
        return (int) roles.stream()
                .filter(role -> !role.isSpare() && role != Role.DEAD)
                .count();
    }

    /** Each port that has a laser, once. */
    public IntStream laserPorts() {
        return lasers.stream().mapToInt(Laser::port).distinct();
    }

    /** Those in the lasers' fibres, and then those among the parts. */
    public List<ElectroOpticModulator> modulators() {
        return Stream.concat(
                        lasers.stream().flatMap(line -> line.modulator().stream()),
                        wiring().parts().stream()
                                .map(Part::model)
                                .filter(ElectroOpticModulator.class::isInstance)
                                .map(ElectroOpticModulator.class::cast))
                .toList();
    }

    /** Whether a drive can reach a detector: it has a laser, a modulator and a detector. */
    public boolean isDriven() {
        return !lasers.isEmpty() && !detectors.isEmpty() && !modulators().isEmpty();
    }

    /** The lasers' distinct wavelengths, which index the readings. */
    public double[] wavelengths() {
        return Laser.wavelengths(lasers);
    }

    /** The first laser's wavelength, or with no laser 1550 nm, or the middle of the parts' range if that lacks it. */
    public double workingWavelength() {
        return lasers.isEmpty()
                ? wiring().range().orMiddle(Guide.REFERENCE_WAVELENGTH)
                : lasers.get(0).wavelength();
    }

    /** The lasers' wavelengths, or the working one where there is no laser. */
    public double[] workingWavelengths() {
        return lasers.isEmpty() ? new double[] {workingWavelength()} : wavelengths();
    }

    /** The share of the power that survives the fibre couplings between a laser and this detector. */
    public double couplingEfficiency(Detector detector) {
        return Decibels.toRatio(-chip.couplingLossDb() * (detector.external() ? 2 : 1));
    }

    public Layout withRoles(List<Role> others) {
        return new Layout(chip, others, encoders, modulations, references, lasers, detectors);
    }
}

package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.BandScan;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Spectrum;

/** Solves a circuit as it was written and as it was placed, and lists the spectral figures that differ. */
public final class ResponseChanges {
    /** The depth of a perfect null is only rounding error, so larger figures are given as this. */
    public static final double MAX_DB = 120;

    private static final int MAX_PATHS = 8;
    private static final double SAME_DB = 0.005;
    private static final double SAME_SECONDS = 5e-16;

    private final Placement placement;
    private final Analysis placed;
    private final WrittenCircuit written;
    private final BandScan writtenBands;
    private final Guide cell;
    private final String cause;

    private ResponseChanges(Placement placement, Analysis placed, WrittenCircuit written) {
        this.placement = placement;
        this.placed = placed;
        this.written = written;
        this.writtenBands = new BandScan(written.circuit());
        this.cell = Lattice.cellOf(placed.circuit().wiring());
        this.cause = cause();
    }

    /** Each path's extinction and least loss, and then those of the program's own figures that are over bands. */
    public static List<Change> of(
            Schematic schematic, Placement placement, Analysis placed, List<FigureOfMerit> figures) {
        return WrittenCircuit.of(schematic, placement)
                .map(written -> new ResponseChanges(placement, placed, written).find(figures))
                .orElse(List.of());
    }

    private List<Change> find(List<FigureOfMerit> figures) {
        List<Change> changes = new ArrayList<>();
        List<Band> period = List.of(period());
        for (Spectrum.PortPair path : paths().limit(MAX_PATHS).toList()) {
            compare("extinction", BandFigure.ripple(PathEnds.USUAL, period), path)
                    .ifPresent(changes::add);
            compare("least loss", BandFigure.attenuation(PathEnds.USUAL, period), path)
                    .ifPresent(changes::add);
        }
        for (FigureOfMerit figure : figures) {
            if (figure instanceof BandFigure band && !band.isRadio()) {
                band.ends()
                        .in(placed.circuit().layout())
                        .filter(path -> written.ports().containsAll(List.of(path.in(), path.out())))
                        .flatMap(path -> compare(band.displayName(), band, path))
                        .ifPresent(changes::add);
            }
        }
        return changes;
    }

    /** A lattice's response repeats after one cell's free spectral range. With no laser it is centred on the longest part's. */
    private Band period() {
        Layout layout = placed.circuit().layout();
        double centre = Guide.angularFrequency(written.circuit().wiring().parts().stream()
                .map(Part::guide)
                .filter(guide -> layout.lasers().isEmpty() && guide.length() > 0)
                .max(Comparator.comparingDouble(Guide::length))
                .map(guide -> guide.index().wavelength())
                .orElse(layout.workingWavelength()));
        double reach = Math.min(centre / 40, Phases.FULL_TURN / cell.delay() / 2);
        return new Band(centre - reach, centre + reach);
    }

    /** Those that light can take, from the lasers, or with none from each port to those declared after it. */
    private Stream<Spectrum.PortPair> paths() {
        Wiring wiring = written.circuit().wiring();
        SignalFlow flow = SignalFlow.swept(written.circuit());
        List<Integer> ports = written.ports();
        List<Integer> lasers = placed.circuit()
                .layout()
                .laserPorts()
                .boxed()
                .filter(ports::contains)
                .toList();
        return (lasers.isEmpty() ? ports : lasers).stream().flatMap(in -> {
            BitSet lit = flow.downstream(SignalFlow.launchedBy(wiring, in));
            return ports.stream()
                    .skip(lasers.isEmpty() ? ports.indexOf(in) : 0)
                    .filter(out -> lit.get(SignalFlow.arrivingAt(wiring, out)))
                    .map(out -> new Spectrum.PortPair(in, out));
        });
    }

    /** Empty if the two agree, or if either has no value. */
    private Optional<Change> compare(String name, BandFigure figure, Spectrum.PortPair path) {
        boolean delay = figure.unit().equals(FigureOfMerit.DisplayUnit.PICOSECONDS);
        try {
            double before = Math.min(MAX_DB, figure.along(path, writtenBands));
            double after = Math.min(MAX_DB, figure.along(path, placed.bands()));
            String subject = port(path.in()) + " to " + port(path.out());
            Change.Unit unit = delay ? Change.Unit.S : Change.Unit.DB;
            return Optional.of(new Change(Change.Kind.RESPONSE, subject, name, unit, before, after, cause))
                    .filter(change -> Math.abs(after - before) > (delay ? SAME_SECONDS : SAME_DB));
        } catch (UnresolvedBandException unresolved) {
            return Optional.empty();
        }
    }

    private String port(int number) {
        return placement.ports().entrySet().stream()
                .filter(port -> port.getValue() == number)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("port " + number);
    }

    /** All that the chip has in place of what was written. */
    private String cause() {
        List<Part> parts = written.circuit().wiring().parts();
        Wiring chip = placed.circuit().wiring();
        Stream<PartModel> cells = chip.parts().stream().limit(chip.cells()).map(Part::model);
        Stream<Guide> guides = parts.stream().map(Part::guide).filter(guide -> guide.length() > 0);
        List<String> causes = new ArrayList<>();
        if (cell.lossDb() > 0 || parts.stream().anyMatch(part -> part.guide().lossDb() > 0)) {
            causes.add(LengthChanges.lossCause(cell));
        }
        if (placement.changes().stream().anyMatch(change -> change.unit() != Change.Unit.DB)) {
            causes.add("lengths were rounded");
        }
        if (parts.stream().anyMatch(part -> part.model().isDispersive()) || !cells.allMatch(Cell.BALANCED::equals)) {
            causes.add("the couplers are the chip's");
        }
        double dispersion = cell.index().dispersion();
        if (causes.isEmpty() || guides.anyMatch(guide -> guide.index().dispersion() != dispersion)) {
            causes.add("the waveguides are the chip's");
        }
        return String.join("; ", causes);
    }
}

package org.meshc.runtime.circuit.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.io.InputException;

/**
 * Parts and the ideal links between their terminals. Parts are listed by {@link Part.Kind}, so a cell's number is its
 * index, shifters follow the cells, and ports come last. Kernels name a terminal by its <em>id</em>, which counts
 * through the parts in order. Immutable.
 */
public final class Wiring {
    /** The mate of a terminal that is joined to nothing. Light that leaves there is lost. */
    public static final int OPEN = -1;

    private final List<Part> parts;
    private final int[] firstTerminals;
    private final int[] owners;
    private final int[] mates;
    private final Passages passages;
    private final int cells;
    private final int shifters;
    private final int ports;
    private final WavelengthRange range;

    /**
     * @param ends the two ends of each link, one after the other
     * @throws IllegalArgumentException if the parts are out of order, or a terminal is missing or linked twice
     */
    public Wiring(List<Part> parts, List<Terminal> ends) {
        this.parts = List.copyOf(parts);
        this.cells = count(Part.Kind.CELL);
        this.shifters = count(Part.Kind.SHIFTER);
        this.ports = count(Part.Kind.PORT);
        this.range =
                parts.stream().map(part -> part.model().range()).reduce(WavelengthRange.ALL, WavelengthRange::overlap);
        this.firstTerminals = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            if (part > 0 && part(part - 1).kind().compareTo(part(part).kind()) > 0) {
                throw new IllegalArgumentException("parts must be listed by kind");
            }
            firstTerminals[part + 1] = firstTerminals[part] + part(part).model().terminals();
        }
        this.owners = new int[firstTerminals[parts.size()]];
        for (int part = 0; part < parts.size(); part++) {
            Arrays.fill(owners, firstTerminals[part], firstTerminals[part + 1], part);
        }
        this.passages = new Passages(this.parts, firstTerminals);
        this.mates = new int[owners.length];
        Arrays.fill(mates, OPEN);
        for (int end = 0; end < ends.size(); end++) {
            int id = id(ends.get(end));
            if (id < 0 || id >= mates.length || !terminal(id).equals(ends.get(end)) || mates[id] != OPEN) {
                throw new IllegalArgumentException(ends.get(end) + " does not exist, or is linked twice");
            }
            mates[id] = id(ends.get(end % 2 == 0 ? end + 1 : end - 1));
        }
    }

    private Wiring(Wiring like, List<Part> parts) {
        this.parts = parts;
        firstTerminals = like.firstTerminals;
        owners = like.owners;
        mates = like.mates;
        passages = like.passages;
        cells = like.cells;
        shifters = like.shifters;
        ports = like.ports;
        range = like.range;
    }

    /** The same links, with each part replaced by one that differs only in its parameters. O(parts). */
    Wiring with(IntFunction<Part> replacement) {
        Part[] replaced = new Part[parts.size()];
        Arrays.setAll(replaced, replacement);
        return new Wiring(this, List.of(replaced));
    }

    private int count(Part.Kind kind) {
        return (int) parts.stream().filter(part -> part.kind() == kind).count();
    }

    public List<Part> parts() {
        return parts;
    }

    public Part part(int index) {
        return parts.get(index);
    }

    /** The guide of the part that owns this terminal id. */
    public Guide guideAt(int id) {
        return parts.get(owners[id]).guide();
    }

    public PartModel modelAt(int id) {
        return parts.get(owners[id]).model();
    }

    public int cells() {
        return cells;
    }

    public int shifters() {
        return shifters;
    }

    /** How many parts have heaters: the cells, then the shifters. */
    public int tunableParts() {
        return cells + shifters;
    }

    public int ports() {
        return ports;
    }

    /** One more than the largest terminal id. */
    public int terminals() {
        return mates.length;
    }

    public int id(Terminal terminal) {
        int before = terminal.isOut() ? part(terminal.part()).model().inputs() : 0;
        return firstTerminals[terminal.part()] + before + terminal.side();
    }

    public Terminal terminal(int id) {
        int index = id - firstTerminals[owners[id]];
        int inputs = modelAt(id).inputs();
        return index < inputs ? Terminal.in(owners[id], index) : Terminal.out(owners[id], index - inputs);
    }

    public int partOf(int id) {
        return owners[id];
    }

    public IntStream terminalsOf(int part) {
        return IntStream.range(firstTerminals[part], firstTerminals[part + 1]);
    }

    /** Where all its parts are known. */
    public WavelengthRange range() {
        return range;
    }

    /** Refuses wavelengths at which a part is not known. */
    public void requireKnownAt(double... wavelengths) {
        for (double wavelength : wavelengths) {
            for (int part = 0; !range.contains(wavelength) && part < parts.size(); part++) {
                WavelengthRange known = part(part).model().range();
                if (!known.contains(wavelength)) {
                    String message = "the part `" + part(part).name() + "` " + known.lacks(wavelength);
                    throw new InputException(InputException.Kind.OUTSIDE_DATA, message);
                }
            }
        }
    }

    public Passages passages() {
        return passages;
    }

    /** The two ends of each link, one after the other. */
    public List<Terminal> linkEnds() {
        return IntStream.range(0, mates.length)
                .filter(id -> mates[id] > id)
                .flatMap(id -> IntStream.of(id, mates[id]))
                .mapToObj(this::terminal)
                .toList();
    }

    /** The id joined to this terminal id, or {@link #OPEN}. */
    public int mate(int id) {
        return mates[id];
    }

    /** The inner face of a port. */
    public Terminal portTerminal(int port) {
        return Terminal.in(parts.size() - ports + port, 0);
    }

    /** The number of the port that owns this terminal id; negative for any other part's terminal and for OPEN. */
    public int portAt(int id) {
        return id - (mates.length - ports);
    }

    /** The ports that these terminals are joined to, or none unless each is joined to one. */
    public List<Integer> portsAt(List<Terminal> terminals) {
        List<Integer> found =
                terminals.stream().map(terminal -> portAt(mate(id(terminal)))).toList();
        return found.stream().allMatch(port -> port >= 0) ? found : List.of();
    }

    /** The ids of a part's terminals that are joined to the other part. */
    public IntStream terminalsBetween(int part, int other) {
        return terminalsOf(part).filter(id -> mate(id) != OPEN && partOf(mate(id)) == other);
    }

    public List<String> portNames() {
        List<Part> last = parts.subList(parts.size() - ports, parts.size());
        return last.stream().map(Part::name).toList();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Wiring wiring && parts.equals(wiring.parts) && Arrays.equals(mates, wiring.mates);
    }

    /** A study's circuits often differ in a length or a coupling alone. The other models may be large. */
    @Override
    public int hashCode() {
        int hash = Arrays.hashCode(mates);
        for (Part part : parts) {
            hash = 31 * (31 * hash + part.guide().hashCode()) + Double.hashCode(part.coupling());
        }
        return hash;
    }
}

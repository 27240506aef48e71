package org.meshc.runtime.circuit.sparams;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.text.Wording;

/**
 * Reads the N-port format of Lumerical INTERCONNECT: perhaps a list of ports, and then a block for each element, headed by
 * the port and mode that light leaves by, and the port and mode that it enters by. Rows are hertz, magnitude and radians.
 * An element with no block is zero, and light that changes its mode is lost.
 */
final class InterconnectReader {
    private static final Pattern FIELD = Pattern.compile("\\s*(?:\"([^\"]*)\"|'([^']*)'|([^,'\"]*?))\\s*(?:,|$)");
    private static final Pattern PORTS = Pattern.compile("\\[\\s*(['\"]|\\d+\\s*,).*");
    private static final int COLUMNS = 3;

    /** A port, and a mode's number there. */
    private record Channel(String port, String mode) {}

    private record ElementBlock(
            PartText.Line head, Channel out, String label, Channel in, double delay, List<PartText.Line> rows) {}

    private final PartText text;
    private final Set<String> ports = new LinkedHashSet<>();
    private final List<ElementBlock> blocks = new ArrayList<>();
    private int statedPorts;

    InterconnectReader(PartText text) {
        this.text = text;
    }

    static boolean begins(PartText.Line first) {
        return first.text().startsWith("(") || PORTS.matcher(first.text()).matches();
    }

    SampledPart read(Optional<String> mode, Convention.Choice sign) {
        int next = 0;
        while (next < text.lines.size() && text.lines.get(next).text().startsWith("[")) {
            readPorts(text.lines.get(next++));
        }
        boolean listed = !ports.isEmpty();
        while (next < text.lines.size()) {
            ElementBlock block = readBlock(next);
            if (ports.addAll(List.of(block.in().port(), block.out().port())) && listed) {
                throw text.fault(block.head(), "this block names a port that is not in the list at the top");
            }
            blocks.add(block);
            next += 2 + block.rows().size();
        }
        if (ports.size() > SampledPart.MAX_PORTS) {
            throw text.fault(text.lastLine(), "a part has at most " + SampledPart.MAX_PORTS + " ports");
        } else if (blocks.isEmpty() || ports.size() < statedPorts) {
            throw text.fault(text.lastLine(), "the file ends before it has data for all its ports");
        }
        List<String> names = new ArrayList<>(ports);
        if (!listed && ports.stream().allMatch(name -> name.matches("(?i)port ?\\d{1,4}"))) {
            names.sort(Comparator.comparingInt(name -> Integer.parseInt(name.replaceAll("\\D", ""))));
        }
        String id = mode.map(this::idOf).orElse(blocks.get(0).in().mode());
        blocks.removeIf(
                block -> !block.in().mode().equals(id) || !block.out().mode().equals(id));
        return part(names, sign);
    }

    /** A port's name and side, or how many ports lie on each side. */
    private void readPorts(PartText.Line line) {
        List<String> fields = fields(line, "[]");
        if (line.text().matches("\\[\\s*\\d{1,4}\\s*,\\s*\\d{1,4}\\s*]")) {
            statedPorts = fields.stream().mapToInt(Integer::parseInt).sum();
        } else {
            ports.add(fields.get(0));
        }
    }

    private ElementBlock readBlock(int first) {
        PartText.Line head = text.lines.get(first);
        List<String> fields = fields(head, "()");
        if (fields.size() < 6 || fields.size() > 7 || !fields.get(5).equalsIgnoreCase("transmission")) {
            throw text.fault(
                    head, "expected a block header, such as (\"port 2\", \"TE\", 1, \"port 1\", 1, \"transmission\")");
        }
        if (first + 1 == text.lines.size()) {
            throw text.fault(head, "the file ends before this block's rows");
        }
        List<String> size = fields(text.lines.get(first + 1), "()");
        if (size.size() != 2
                || !size.get(0).matches("[1-9]\\d{0,7}")
                || !size.get(1).equals(String.valueOf(COLUMNS))) {
            throw text.fault(text.lines.get(first + 1), "expected the block's rows and its 3 columns, such as (51, 3)");
        }
        int count = Integer.parseInt(size.get(0));
        List<PartText.Line> rows = text.lines.subList(first + 2, text.lines.size()).stream()
                .limit(count)
                .takeWhile(row -> !row.text().startsWith("("))
                .toList();
        if (rows.size() < count) {
            throw text.fault(
                    head, "this block has " + rows.size() + " of its " + count + " rows; the file may be truncated");
        }
        double delay = fields.size() == 7 ? text.number(head, fields.get(6)) : 0;
        Channel out = new Channel(fields.get(0), fields.get(2));
        return new ElementBlock(head, out, fields.get(1), new Channel(fields.get(3), fields.get(4)), delay, rows);
    }

    /** What stands between two brackets, split at the commas and without quotes. */
    private List<String> fields(PartText.Line line, String brackets) {
        String whole = line.text();
        if (whole.length() < 2
                || whole.length() > 1000
                || whole.charAt(0) != brackets.charAt(0)
                || whole.charAt(whole.length() - 1) != brackets.charAt(1)) {
            throw text.fault(
                    line,
                    "expected a line in " + brackets.charAt(0) + "…" + brackets.charAt(1)
                            + "; the block above may have more rows than it says");
        }
        List<String> fields = new ArrayList<>();
        Matcher field = FIELD.matcher(whole.substring(1, whole.length() - 1));
        do {
            if (!field.lookingAt()) {
                throw text.fault(line, "a quote is missing or misplaced");
            }
            fields.add(field.group(field.start(1) >= 0 ? 1 : field.start(2) >= 0 ? 2 : 3));
            field.region(field.end(), field.regionEnd());
        } while (field.regionStart() < field.regionEnd());
        return fields;
    }

    private String idOf(String mode) {
        for (ElementBlock block : blocks) {
            if (block.label().equalsIgnoreCase(mode) || block.out().mode().equals(mode)) {
                return block.out().mode();
            }
        }
        List<String> labels =
                blocks.stream().map(ElementBlock::label).distinct().toList();
        throw text.fault(0, "this file has no mode `" + mode + "`; it has " + Wording.listed(labels));
    }

    /** From the blocks that are left, with the ports in the order of these names. */
    private SampledPart part(List<String> names, Convention.Choice sign) {
        if (blocks.isEmpty()) {
            throw text.fault(
                    0, "every block of this file converts between modes; none has the same input and output mode");
        }
        double[] hertz = columns(blocks.get(0))[0];
        Map<PartModel.Passage, SampledElement> elements = new LinkedHashMap<>();
        for (ElementBlock block : blocks) {
            double[][] columns = columns(block);
            IntPredicate differs = at -> Math.abs(columns[0][at] - hertz[at]) > 1e-9 * hertz[at];
            if (columns[0].length != hertz.length
                    || IntStream.range(0, hertz.length).anyMatch(differs)) {
                throw text.fault(block.head(), "this block's frequencies differ from those of the first block");
            }
            PartModel.Passage passage = new PartModel.Passage(
                    names.indexOf(block.in().port()), names.indexOf(block.out().port()));
            SampledElement element = SampledElement.unwrapped(passage, columns[1], columns[2]);
            if (elements.put(passage, element.readAs(sign.convention()).delayed(block.delay(), hertz)) != null) {
                throw text.fault(block.head(), "an earlier block already gave this element");
            }
        }
        requireWhole(List.copyOf(elements.keySet()));
        return new SampledPart(names.size(), hertz, List.copyOf(elements.values()), sign);
    }

    /** Blocks that go through the matrix in order and then stop are no sparse matrix. */
    private void requireWhole(List<PartModel.Passage> given) {
        int size = ports.size();
        boolean byColumns = IntStream.range(0, given.size())
                .allMatch(at -> given.get(at).equals(new PartModel.Passage(at / size, at % size)));
        boolean byRows = IntStream.range(0, given.size())
                .allMatch(at -> given.get(at).equals(new PartModel.Passage(at % size, at / size)));
        if (given.size() < size * size && (byColumns || byRows)) {
            throw text.fault(
                    text.lastLine(),
                    "the file ends after " + given.size() + " of this mode's " + size * size
                            + " elements; it may be truncated");
        }
    }

    private double[][] columns(ElementBlock block) {
        return text.columns(block.rows(), COLUMNS, "expected a frequency, a magnitude and a phase");
    }
}

package org.meshc.runtime.circuit.sparams;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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

    private record Block(
            PartText.Line head,
            String out,
            String label,
            String modeOut,
            String in,
            String modeIn,
            double delay,
            List<PartText.Line> rows) {}

    private final PartText text;
    private final Set<String> ports = new LinkedHashSet<>();
    private final List<Block> blocks = new ArrayList<>();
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
            Block block = readBlock(next);
            if (listed && !ports.containsAll(List.of(block.in(), block.out()))) {
                throw text.fault(block.head().number(), "this block names a port that the list at the top lacks");
            }
            ports.addAll(List.of(block.in(), block.out()));
            blocks.add(block);
            next += 2 + block.rows().size();
        }
        if (blocks.isEmpty() || ports.size() > SampledPart.MAX_PORTS || ports.size() < statedPorts) {
            throw text.fault(
                    text.lastLine(),
                    ports.size() > SampledPart.MAX_PORTS
                            ? "a part has at most " + SampledPart.MAX_PORTS + " ports"
                            : "the file ends before it has data for all its ports");
        }
        if (!listed && ports.stream().allMatch(name -> name.matches("(?i)port ?\\d{1,4}"))) {
            List<String> numbered = ports.stream()
                    .sorted(Comparator.comparingInt(name -> Integer.parseInt(name.replaceAll("\\D", ""))))
                    .toList();
            ports.clear();
            ports.addAll(numbered);
        }
        String id = mode.map(this::idOf).orElse(blocks.get(0).modeIn());
        return part(
                blocks.stream()
                        .filter(block ->
                                block.modeIn().equals(id) && block.modeOut().equals(id))
                        .toList(),
                sign);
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

    private Block readBlock(int first) {
        PartText.Line head = text.lines.get(first);
        List<String> fields = fields(head, "()");
        if (fields.size() < 6 || fields.size() > 7 || !fields.get(5).equalsIgnoreCase("transmission")) {
            throw text.fault(
                    head.number(),
                    "expected a block's head, such as (\"port 2\", \"TE\", 1, \"port 1\", 1, \"transmission\")");
        }
        if (first + 1 == text.lines.size()) {
            throw text.fault(head.number(), "the file ends before this block's rows");
        }
        List<String> size = fields(text.lines.get(first + 1), "()");
        if (size.size() != 2
                || !size.get(0).matches("[1-9]\\d{0,7}")
                || !size.get(1).equals(String.valueOf(COLUMNS))) {
            throw text.fault(
                    text.lines.get(first + 1).number(), "expected the block's rows and its 3 columns, such as (51, 3)");
        }
        int count = Integer.parseInt(size.get(0));
        List<PartText.Line> rows = text.lines.subList(first + 2, text.lines.size()).stream()
                .limit(count)
                .takeWhile(row -> !row.text().startsWith("("))
                .toList();
        if (rows.size() < count) {
            throw text.fault(
                    head.number(),
                    "this block has " + rows.size() + " of its " + count + " rows; the file may be cut short");
        }
        double delay = fields.size() == 7 ? text.number(head, fields.get(6)) : 0;
        return new Block(head, fields.get(0), fields.get(1), fields.get(2), fields.get(3), fields.get(4), delay, rows);
    }

    /** What stands between two brackets, split at the commas and without quotes. */
    private List<String> fields(PartText.Line line, String brackets) {
        String whole = line.text();
        if (whole.length() < 2
                || whole.length() > 1000
                || whole.charAt(0) != brackets.charAt(0)
                || whole.charAt(whole.length() - 1) != brackets.charAt(1)) {
            throw text.fault(
                    line.number(),
                    "expected a line in " + brackets.charAt(0) + "…" + brackets.charAt(1)
                            + "; the block above may have more rows than it says");
        }
        List<String> fields = new ArrayList<>();
        Matcher field = FIELD.matcher(whole.substring(1, whole.length() - 1));
        do {
            if (!field.lookingAt()) {
                throw text.fault(line.number(), "a quote is missing or astray");
            }
            fields.add(IntStream.rangeClosed(1, 3)
                    .mapToObj(field::group)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow());
            field.region(field.end(), field.regionEnd());
        } while (field.regionStart() < field.regionEnd());
        return fields;
    }

    private String idOf(String mode) {
        return blocks.stream()
                .filter(block ->
                        block.label().equalsIgnoreCase(mode) || block.modeOut().equals(mode))
                .map(Block::modeOut)
                .findFirst()
                .orElseThrow(() -> text.fault(
                        0,
                        "this file has no mode `" + mode + "`; it has "
                                + Wording.listed(blocks.stream()
                                        .map(Block::label)
                                        .distinct()
                                        .toList())));
    }

    private SampledPart part(List<Block> chosen, Convention.Choice sign) {
        if (chosen.isEmpty()) {
            throw text.fault(0, "no block of this file keeps light in the mode");
        }
        List<String> names = List.copyOf(ports);
        double[] hertz = columns(chosen.get(0))[0];
        Map<PartModel.Passage, SampledElement> elements = new LinkedHashMap<>();
        for (Block block : chosen) {
            double[][] columns = columns(block);
            if (columns[0].length != hertz.length
                    || IntStream.range(0, hertz.length)
                            .anyMatch(at -> Math.abs(columns[0][at] - hertz[at]) > 1e-9 * hertz[at])) {
                throw text.fault(block.head().number(), "this block's frequencies are not those of the first");
            }
            PartModel.Passage passage = new PartModel.Passage(names.indexOf(block.in()), names.indexOf(block.out()));
            if (elements.put(
                            passage,
                            SampledElement.unwrapped(passage, columns[1], columns[2])
                                    .readAs(sign.convention())
                                    .delayed(block.delay(), hertz))
                    != null) {
                throw text.fault(block.head().number(), "an earlier block already gave this element");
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
                            + " elements; it may be cut short");
        }
    }

    private double[][] columns(Block block) {
        return text.columns(block.rows(), COLUMNS, "expected a frequency, a magnitude and a phase");
    }
}

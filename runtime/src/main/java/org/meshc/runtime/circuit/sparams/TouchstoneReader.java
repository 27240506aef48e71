package org.meshc.runtime.circuit.sparams;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.Decibels;

/**
 * Reads versions 1 and 2 of the Touchstone format. The standard has the radio convention, but optical tools write their
 * own sign into it, so {@link Causality} decides. Reference impedances and noise data mean nothing to light, and are skipped.
 */
public final class TouchstoneReader {
    /** The start of a file that meshc exported. It has the radio convention, however coarse its sweep. */
    public static final String OWN_HEADING = "! Optical scattering matrix from meshc";

    private static final Pattern MINUS_INFINITY = Pattern.compile("(?i)-(inf|infinity|1\\.#inf0*)");
    private static final Pattern ENDING = Pattern.compile("(?i).*\\.s(\\d{1,4})p(\\.gz)?");
    private static final Pattern OPTIONS = Pattern.compile("(?i)#\\s*(([kmgt]?hz|[syzghr]|ri|ma|db)\\b.*)?|\\[.*");
    private static final Pattern KEYWORD = Pattern.compile("\\[([^]]*)]\\s*(.*)");
    private static final Map<String, Double> UNITS = Map.of("hz", 1.0, "khz", 1e3, "mhz", 1e6, "ghz", 1e9, "thz", 1e12);
    private static final int NOISE_COLUMNS = 5;

    private final PartText text;
    private final List<PartText.Line> data = new ArrayList<>();
    private final Map<String, PartText.Line> keywords = new HashMap<>();
    private boolean hasOptions;
    private double unit = 1e9;
    private String format = "ma";

    TouchstoneReader(PartText text) {
        this.text = text;
    }

    /** Whether the file is named as Touchstone, or has an option line or a keyword. */
    static boolean claims(PartText text) {
        return ENDING.matcher(text.file.toString()).matches()
                || text.lines.stream()
                        .anyMatch(line -> OPTIONS.matcher(line.text()).matches());
    }

    SampledPart read(Optional<Convention.Choice> stated) {
        sortLines();
        int ports = ports();
        if (data.isEmpty()) {
            throw text.fault(text.lastLine(), "this file holds no data");
        }
        List<PartModel.Passage> order = order(ports);
        double[][] columns = columns(ports, 1 + 2 * order.size());
        double[] hertz = columns[0];
        List<SampledElement> elements = new ArrayList<>();
        for (int index = 0; index < order.size(); index++) {
            PartModel.Passage passage = order.get(index);
            SampledElement element = element(passage, columns[1 + 2 * index], columns[2 + 2 * index]);
            elements.add(element);
            if (order.size() < ports * ports && passage.from() != passage.to()) {
                elements.add(element.reversed());
            }
        }
        Convention.Choice sign = stated.orElseGet(() -> sign(elements, hertz[hertz.length - 1]));
        elements.replaceAll(element -> element.readAs(sign.convention()));
        return new SampledPart(ports, hertz, elements, sign);
    }

    private Convention.Choice sign(List<SampledElement> elements, double highestHertz) {
        if (text.firstLine.contains(OWN_HEADING)) {
            return new Convention.Choice(Convention.RADIO, Convention.Basis.FORMAT);
        }
        String doubt = "the phases of this file do not determine its sign convention; give `convention = radio` if"
                + " it follows the Touchstone standard, or `convention = optics` if a tool such as SAX wrote it";
        return Causality.convention(elements, highestHertz).orElseThrow(() -> text.fault(0, doubt));
    }

    /** Version 1 has nothing but an option line and data. In version 2, a line belongs to the keyword above it. */
    private void sortLines() {
        String section = "network data";
        for (PartText.Line line : text.lines) {
            Matcher keyword = KEYWORD.matcher(line.text());
            if (keyword.matches()) {
                section = keyword.group(1).strip().toLowerCase(Locale.ROOT);
                keywords.putIfAbsent(
                        section,
                        new PartText.Line(line.number(), keyword.group(2).toLowerCase(Locale.ROOT)));
                if (section.equals("mixed-mode order")) {
                    throw text.fault(line, "mixed-mode parameters are not supported for optical parts");
                }
            } else if (line.text().startsWith("#")) {
                readOptions(line);
            } else if (section.equals("network data")) {
                if (!hasOptions) {
                    throw text.fault(
                            line,
                            "expected Touchstone's option line, such as `# Hz S RI R 50`, or an INTERCONNECT block");
                }
                data.add(line);
            }
        }
    }

    /** Only the first option line counts. */
    private void readOptions(PartText.Line line) {
        String[] words =
                line.text().substring(1).strip().toLowerCase(Locale.ROOT).split("\\s+", -1);
        for (int at = 0; at < words.length && !hasOptions; at++) {
            String word = words[at];
            if (UNITS.containsKey(word)) {
                unit = UNITS.get(word);
            } else if (word.matches("ri|ma|db")) {
                format = word;
            } else if (word.matches("[yzgh]")) {
                throw text.fault(
                        line,
                        "this file holds " + word.toUpperCase(Locale.ROOT) + "-parameters; save it as S-parameters");
            } else if (!word.matches("[sr]?|[-+(.\\d].*")) {
                throw text.fault(line, "`" + word + "` is not a Touchstone option");
            }
        }
        hasOptions = true;
    }

    private int ports() {
        Matcher ending = ENDING.matcher(text.file.toString());
        OptionalInt stated = count("number of ports");
        int ports = stated.orElse(ending.matches() ? Integer.parseInt(ending.group(1)) : 0);
        if (stated.isEmpty() && !ending.matches() && hasOptions) {
            throw text.fault(
                    0,
                    "the number of ports is unknown; end the file's name in .s2p for two, or give [Number of Ports]");
        }
        if (!data.isEmpty() && (ports < 1 || ports > SampledPart.MAX_PORTS)) {
            throw text.fault(0, "a part has from 1 to " + SampledPart.MAX_PORTS + " ports, not " + ports);
        }
        return ports;
    }

    private OptionalInt count(String keyword) {
        PartText.Line line = keywords.get(keyword);
        if (line != null && !line.text().matches("\\d{1,9}")) {
            throw text.fault(line, "this keyword needs an integer");
        }
        return line == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(line.text()));
    }

    /** One of some words, of which the first is the default. */
    private String choice(String keyword, String... words) {
        PartText.Line line = keywords.getOrDefault(keyword, new PartText.Line(0, words[0]));
        if (!List.of(words).contains(line.text())) {
            throw text.fault(line, "this keyword takes one of " + String.join(", ", words));
        }
        return line.text();
    }

    /** The elements as each frequency lists them: by rows, but by columns in most files of two ports. */
    private List<PartModel.Passage> order(int ports) {
        String shape = choice("matrix format", "full", "lower", "upper");
        boolean byColumns = ports == 2
                && shape.equals("full")
                && choice("two-port data order", "21_12", "12_21").equals("21_12");
        List<PartModel.Passage> order = new ArrayList<>();
        for (int row = 0; row < ports; row++) {
            int end = shape.equals("lower") ? row + 1 : ports;
            for (int column = shape.equals("upper") ? row : 0; column < end; column++) {
                order.add(byColumns ? new PartModel.Passage(row, column) : new PartModel.Passage(column, row));
            }
        }
        return order;
    }

    /** {@code [column][frequency]}, by rising frequency. The numbers of each frequency begin on a line of their own. */
    private double[][] columns(int ports, int length) {
        List<PartText.Line> starts = new ArrayList<>();
        List<double[]> records = new ArrayList<>();
        int filled = length;
        for (int at = 0; at < data.size(); at++) {
            PartText.Line line = data.get(at);
            double[] numbers = numbers(line, filled % length);
            if (filled == length) {
                boolean noise = ports == 2
                        && !keywords.containsKey("version")
                        && numbers.length == NOISE_COLUMNS
                        && !records.isEmpty()
                        && numbers[0] <= records.get(records.size() - 1)[0]
                        && records.get(0)[0] <= records.get(records.size() - 1)[0]
                        && data.subList(at, data.size()).stream()
                                .allMatch(later -> later.words().size() == NOISE_COLUMNS);
                if (noise) {
                    break;
                }
                records.add(new double[length]);
                starts.add(line);
                filled = 0;
            }
            if (filled + numbers.length > length) {
                throw miscounted(starts, ports, length);
            }
            System.arraycopy(numbers, 0, records.get(records.size() - 1), filled, numbers.length);
            filled += numbers.length;
        }
        if (filled < length) {
            throw miscounted(starts, ports, length);
        }
        int stated = count("number of frequencies").orElse(records.size());
        if (stated != records.size()) {
            throw text.fault(
                    data.get(data.size() - 1),
                    "the data end after " + records.size() + " frequencies, and [Number of Frequencies] says "
                            + stated);
        }
        return text.byFrequency(records, starts, unit);
    }

    /** A line that begins at this index of its record. A magnitude of zero is −∞ in decibels. */
    private double[] numbers(PartText.Line line, int first) {
        List<String> words = line.words();
        double[] numbers = new double[words.size()];
        for (int at = 0; at < numbers.length; at++) {
            boolean isLevel = format.equals("db") && (first + at) % 2 == 1;
            boolean isZero = isLevel && MINUS_INFINITY.matcher(words.get(at)).matches();
            numbers[at] = isZero ? Double.NEGATIVE_INFINITY : text.number(line, words.get(at));
        }
        return numbers;
    }

    private InputException miscounted(List<PartText.Line> starts, int ports, int length) {
        return text.fault(
                starts.get(starts.size() - 1),
                "the frequency that begins here does not have the " + length + " numbers that " + ports
                        + " ports need; the file may be truncated");
    }

    private SampledElement element(PartModel.Passage passage, double[] first, double[] second) {
        if (format.equals("ri")) {
            return SampledElement.ofComplex(passage, first, second);
        }
        DoubleUnaryOperator magnitude =
                value -> format.equals("db") ? Decibels.amplitudeAfter(-Math.min(value, 300)) : value;
        double[] phases = Arrays.stream(second).map(Math::toRadians).toArray();
        return SampledElement.unwrapped(
                passage, Arrays.stream(first).map(magnitude).toArray(), phases);
    }
}

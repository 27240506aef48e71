package org.meshc.runtime.circuit.sparams;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.text.Wording;

/**
 * Reads the NumPy archive of gdsfactory's solvers. It has {@code wavelengths} in micrometres, and a complex array for each
 * element, named as in {@code o1@0,o2@0} by the port and mode that light enters by, and those that it leaves by, as SAX reads
 * it. A solver often excites only some ports, so a missing element equals its reverse, by reciprocity. Other arrays are ignored.
 */
final class NpzReader {
    private static final String WAVELENGTHS = "wavelengths";
    private static final String DAMAGED = "this archive is damaged or truncated";
    private static final Pattern ELEMENT = Pattern.compile("([^@,]+)@([^@,]+), ?([^@,]+)@([^@,]+)");

    /** Puts o2 before o10. */
    private static final Comparator<String> NATURAL_ORDER = Comparator.<String, String>comparing(
                    name -> name.replaceAll("\\d", ""))
            .thenComparing(String::length)
            .thenComparing(Comparator.naturalOrder());

    /** The length and the signature of the record that ends a zip archive. */
    private static final int END_BYTES = 22;

    private static final int END_SIGNATURE = 0x06054b50;

    private record Key(String name, String in, String modeIn, String out, String modeOut) {}

    private final Path file;
    private final List<Key> keys = new ArrayList<>();
    private final Map<String, NpyArray> arrays = new LinkedHashMap<>();

    NpzReader(Path file) {
        this.file = file;
    }

    static boolean begins(byte[] bytes) {
        return bytes.length >= 2 && bytes[0] == 'P' && bytes[1] == 'K';
    }

    SampledPart read(byte[] bytes, Optional<String> mode, Convention.Choice sign) {
        unpack(bytes);

        NpyArray wavelengths = arrays.get(WAVELENGTHS);
        if (wavelengths == null || keys.isEmpty()) {
            throw fault("expected gdsfactory's arrays: `wavelengths`, and elements named as in `o1@0,o2@0`");
        }
        double[] microns = wavelengths.real();
        if (microns.length == 0 || !Arrays.stream(microns).allMatch(value -> value >= 0.01 && value <= 200)) {
            throw fault("`wavelengths` must be in µm, from 0.01 to 200");
        }
        double[] hertz = Arrays.stream(microns)
                .map(value -> Guide.SPEED_OF_LIGHT / (value * 1e-6))
                .toArray();
        int[] rising = PartFile.rising(file, hertz, sample -> 0);
        List<String> ports = sorted(keys.stream().flatMap(key -> Stream.of(key.in, key.out)));
        if (ports.size() > SampledPart.MAX_PORTS) {
            throw fault("a part has at most " + SampledPart.MAX_PORTS + " ports");
        }
        Map<PartModel.Passage, SampledElement> elements = new LinkedHashMap<>();
        for (Key key : inMode(mode)) {
            PartModel.Passage passage = new PartModel.Passage(ports.indexOf(key.in), ports.indexOf(key.out));
            SampledElement element = element(key.name, passage, rising).readAs(sign.convention());
            elements.put(passage, element);
            elements.putIfAbsent(element.reversed().passage(), element.reversed());
        }
        return new SampledPart(ports.size(), PartFile.inOrder(hertz, rising), List.copyOf(elements.values()), sign);
    }

    private void unpack(byte[] bytes) {
        int entries = 0;
        long values = 0;
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries++;
                String name = entry.getName().replaceFirst("\\.npy$", "");
                Matcher key = ELEMENT.matcher(name);
                if (key.matches()) {
                    keys.add(new Key(name, key.group(1), key.group(2), key.group(3), key.group(4)));
                }
                if (name.equals(WAVELENGTHS) || key.matches()) {
                    NpyArray array = NpyReader.read(zip);
                    arrays.put(name, array);
                    values += array.real().length;
                }
                if (2 * Double.BYTES * values > PartFile.MAX_BYTES) {
                    throw PartFile.tooLarge(file);
                }
            }
        } catch (ZipException | EOFException | IllegalArgumentException failure) {
            throw fault(DAMAGED);
        } catch (IOException failure) {
            throw fault("an array of this archive cannot be read: " + failure.getMessage());
        }
        // The stream stops without an error at a damaged header, so the count in the last record is checked.
        ByteBuffer whole = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int end = bytes.length - END_BYTES;
        if (end < 0
                || whole.getInt(end) != END_SIGNATURE
                || Short.toUnsignedInt(whole.getShort(end + 10)) != Math.min(entries, 0xffff)) {
            throw fault(DAMAGED);
        }
    }

    private List<Key> inMode(Optional<String> mode) {
        List<Key> kept =
                keys.stream().filter(key -> key.modeIn.equals(key.modeOut)).toList();
        List<String> modes = sorted(kept.stream().map(Key::modeIn));
        if (modes.isEmpty()) {
            throw fault("no element of this file has the same input and output mode");
        }
        String chosen = mode.orElse(modes.get(0));
        if (modes.stream().noneMatch(chosen::equalsIgnoreCase)) {
            throw fault("this file has no mode `" + chosen + "`; it has " + Wording.listed(modes));
        }
        return kept.stream().filter(key -> key.modeIn.equalsIgnoreCase(chosen)).toList();
    }

    private SampledElement element(String name, PartModel.Passage passage, int[] rising) {
        NpyArray array = Objects.requireNonNull(arrays.get(name));
        double[] real = array.real();
        if (real.length != rising.length) {
            throw fault("`" + name + "` has " + real.length + " values for " + rising.length + " wavelengths");
        }
        double[] imaginary = Objects.requireNonNullElseGet(array.imaginary(), () -> new double[real.length]);
        SampledElement element =
                SampledElement.ofComplex(passage, PartFile.inOrder(real, rising), PartFile.inOrder(imaginary, rising));
        if (!Arrays.stream(element.magnitudes()).allMatch(magnitude -> magnitude <= PartText.MAX_NUMBER)) {
            throw fault("`" + name + "` has a value that is NaN, infinite or far too large");
        }
        return element;
    }

    private static List<String> sorted(Stream<String> names) {
        return names.distinct().sorted(NATURAL_ORDER).toList();
    }

    private InputException fault(String message) {
        return PartFile.fault(file, 0, message);
    }
}

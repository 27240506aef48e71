package org.meshc.runtime.modelfile.archive;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.io.OutputFile;

/** An archive as NumPy's .npz: a zip with one .npy for each array, and one JSON object for all the text. */
public final class ArchiveFile {
    private static final String ARRAY = ".npy";
    private static final String TEXT = "text.json";

    /** A fixed date, so that equal models are equal files. */
    private static final LocalDateTime DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

    /** A shorter array is stored as it is, since compressing it takes longer than training a small model. */
    private static final int MIN_COMPRESSED = 512;

    private ArchiveFile() {}

    /** Writes the archive to its file, whole or not at all. */
    public static void write(Archive archive) {
        OutputFile.write(archive.file(), sink -> write(archive, sink));
    }

    /** Writes the bytes of its file, and closes the sink. */
    public static void write(Archive archive, OutputStream sink) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(sink)) {
            zip.setLevel(Deflater.BEST_SPEED);
            ObjectNode texts = Json.object();
            for (Map.Entry<String, Archive.Entry> named : archive.entries().entrySet()) {
                if (named.getValue() instanceof Archive.Numbers numbers) {
                    writeArray(zip, entry(named.getKey() + ARRAY), numbers);
                } else {
                    texts.set(named.getKey(), Json.strings(((Archive.Texts) named.getValue()).values()));
                }
            }
            zip.putNextEntry(entry(TEXT));
            zip.write(Json.format(texts).getBytes(StandardCharsets.UTF_8));
        }
    }

    private static void writeArray(ZipOutputStream zip, ZipEntry entry, Archive.Numbers numbers) throws IOException {
        NpyWriter.Type type = numbers.whole() ? NpyWriter.Type.INT32 : NpyWriter.Type.FLOAT64;
        double[] values = numbers.values();
        if (values.length >= MIN_COMPRESSED) {
            zip.putNextEntry(entry);
            new NpyWriter(zip, type, values.length).append(values);
            return;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CheckedOutputStream checked = new CheckedOutputStream(bytes, new CRC32());
        new NpyWriter(checked, type, values.length).append(values);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(bytes.size());
        entry.setCrc(checked.getChecksum().getValue());
        zip.putNextEntry(entry);
        bytes.writeTo(zip);
    }

    private static ZipEntry entry(String name) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(DATE);
        return entry;
    }

    public static Archive read(Path file) {
        try (ZipFile zip = open(file)) {
            if (zip.getEntry(TEXT) == null) {
                throw foreign(file);
            }
            if (zip.stream().mapToDouble(ZipEntry::getSize).sum()
                    > Runtime.getRuntime().maxMemory() / 2.0) {
                throw new InputException(
                        InputException.Kind.BAD_MODEL,
                        "this model is damaged, or too large for this machine's memory",
                        file);
            }
            Map<String, Archive.Entry> entries = new HashMap<>();
            for (ZipEntry entry : Collections.list(zip.entries())) {
                readEntry(zip, entry, entries);
            }
            return new Archive(file, entries, "");
        } catch (IOException failure) {
            throw new InputException(
                    InputException.Kind.BAD_MODEL, "this model is damaged: part of it cannot be read", file);
        }
    }

    private static ZipFile open(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            if (!Arrays.equals(bytes.readNBytes(2), new byte[] {'P', 'K'})) {
                throw foreign(file);
            }
            return new ZipFile(file.toFile());
        } catch (ZipException failure) {
            throw new InputException(
                    InputException.Kind.BAD_MODEL, "this model is truncated; copy it again, or train it again", file);
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    public static InputException foreign(Path file) {
        return new InputException(
                InputException.Kind.BAD_MODEL,
                "this is not a meshc model; `meshc train` writes one as model.npz",
                file);
    }

    /** {@link ZipFile} leaves the checksums unchecked, and a flipped bit in a weight would go unnoticed. */
    private static void readEntry(ZipFile zip, ZipEntry entry, Map<String, Archive.Entry> entries) throws IOException {
        String name = entry.getName();
        try (CheckedInputStream bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            if (name.equals(TEXT)) {
                readTexts(bytes.readAllBytes(), entries);
            } else if (name.endsWith(ARRAY)) {
                entries.put(
                        name.substring(0, name.length() - ARRAY.length()),
                        new Archive.Numbers(NpyReader.read(bytes).real(), false));
            } else {
                return;
            }
            if (bytes.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("the checksum of " + name + " is wrong");
            }
        }
    }

    private static void readTexts(byte[] json, Map<String, Archive.Entry> entries) throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                List<String> values = new ArrayList<>();
                parser.nextToken();
                while (parser.nextToken() == JsonToken.VALUE_STRING) {
                    values.add(parser.getText());
                }
                entries.put(name, new Archive.Texts(List.copyOf(values)));
            }
        }
    }
}

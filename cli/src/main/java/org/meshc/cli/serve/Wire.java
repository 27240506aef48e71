package org.meshc.cli.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.meshc.engine.output.Destination;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.OutputFile;

/**
 * Messages on a pair of streams. A message is any number of files and then a JSON document, all in frames: a letter,
 * a length of four bytes with the highest first, and that many bytes. A file is a frame with its name, frames of its
 * content, and an empty one of those. So an array is sent while it is still being computed, and a fault may
 * follow it. An array's header lies within its first frame.
 */
final class Wire implements Destination {
    private static final int NAME = 'N';
    private static final int CONTENT = 'C';
    private static final int DOCUMENT = 'D';

    /** A small reply goes out in one write. */
    private static final int BUFFER_BYTES = 1 << 16;

    private static final int READ_BYTES = 1 << 20;

    private final ObjectMapper json = new ObjectMapper();
    private final DataInputStream in;
    private final DataOutputStream out;

    Wire(InputStream in, OutputStream out) {
        this.in = new DataInputStream(in);
        this.out = new DataOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
    }

    /** Waits for a whole message. Empty once the other side has gone. */
    Optional<Message> receive() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        try {
            for (int kind = in.readByte(); kind != DOCUMENT; kind = in.readByte()) {
                String name = new String(payload(kind, NAME), StandardCharsets.UTF_8);
                byte[] content = payload(in.readByte(), CONTENT);
                for (byte[] piece = content; piece.length > 0; ) {
                    piece = payload(in.readByte(), CONTENT);
                    content = piece.length == 0
                            ? content
                            : ByteBuffer.allocate(content.length + piece.length)
                                    .put(content)
                                    .put(piece)
                                    .array();
                }
                files.put(name, content);
            }
            return Optional.of(new Message(json.readTree(payload(DOCUMENT, DOCUMENT)), files));
        } catch (EOFException gone) {
            return Optional.empty();
        }
    }

    private byte[] payload(int kind, int expected) throws IOException {
        int length = kind == expected ? in.readInt() : -1;
        if (length < 0) {
            throw new IOException("this is not a request from meshc's Python package");
        }
        byte[] bytes = new byte[length];
        // The stream allocates native memory for as much as it is asked to read.
        for (int at = 0; at < length; at += Math.min(length - at, READ_BYTES)) {
            in.readFully(bytes, at, Math.min(length - at, READ_BYTES));
        }
        return bytes;
    }

    @Override
    public void write(String name, OutputFile.Content<OutputStream> content) {
        try {
            frame(NAME, name);
            try (OutputStream frames = new ContentFrames()) {
                content.writeTo(frames);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Ends a reply. */
    void send(JsonNode document) {
        try {
            frame(DOCUMENT, Json.format(document));
            out.flush();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void frame(int kind, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        frame(kind, bytes, 0, bytes.length);
    }

    private void frame(int kind, byte[] bytes, int offset, int length) throws IOException {
        out.writeByte(kind);
        out.writeInt(length);
        out.write(bytes, offset, length);
    }

    /** A thread of a failed sweep may still be at work, and must not write into the next frames. */
    private final class ContentFrames extends OutputStream {
        private boolean closed;

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
            if (length > 0 && !closed) {
                frame(CONTENT, bytes, offset, length);
            }
        }

        @Override
        public synchronized void close() throws IOException {
            closed = true;
            frame(CONTENT, "");
        }
    }
}

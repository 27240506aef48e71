package org.meshc.runtime.data.image;

import static org.meshc.runtime.io.InputException.badData;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import org.apache.commons.io.function.IOSupplier;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputSnapshot;

/** A PNG, JPEG, BMP or TIFF file, whose pages are decoded as they are asked for. Safe to use from any thread. */
public final class PictureFile {
    public static final List<String> ENDINGS = List.of(".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff");

    private static final long MAX_PIXELS = 100_000_000;
    private static final long MAX_BYTES = 2_000_000_000;

    private final Path file;
    private final byte[] bytes;
    private final ImageReader reader;
    private final List<PageTags> pages;

    private PictureFile(Path file, byte[] bytes) throws IOException {
        this.file = file;
        this.bytes = bytes;
        Iterator<ImageReader> readers = ImageIO.getImageReaders(new ByteArrayImageInputStream(bytes));
        if (!readers.hasNext()) {
            throw badData(file, "this is not an image; save it as PNG or TIFF");
        }
        this.reader = readers.next();
        reader.setInput(new ByteArrayImageInputStream(bytes));
        this.pages = PageTags.read(reader.getFormatName(), bytes);
        if (pages.isEmpty()) {
            throw new IOException("it has no pages");
        }
    }

    public static PictureFile open(Path file) {
        try (InputStream content = InputSnapshot.open(file)) {
            if (Files.size(file) > MAX_BYTES) {
                throw new IOException("it is above the limit of 2 GB; save one file for each image");
            }
            byte[] bytes = content.readAllBytes();
            return decoded(file, () -> new PictureFile(file, bytes));
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    /** The picture of a file that must hold just one. */
    public static DecodedPicture single(Path file) {
        PictureFile pictures = open(file);
        if (pictures.pages() > 1) {
            throw badData(file, "this is a stack of " + pictures.pages() + " images, but a single image is needed");
        }
        return pictures.page(0);
    }

    /** How many pictures there are, not counting thumbnails. */
    public int pages() {
        return pages.size();
    }

    public DecodedPicture page(int index) {
        PageTags tags = pages.get(index);
        return decoded(file, () -> DecodedPicture.of(decode(tags), tags));
    }

    private synchronized BufferedImage decode(PageTags tags) throws IOException {
        if ((long) reader.getWidth(tags.index()) * reader.getHeight(tags.index()) > MAX_PIXELS) {
            throw badData(file, "this image is above the limit of 100 million pixels");
        }
        // The JPEG decoder only warns of a file that is cut short, and paints the rest grey.
        List<String> warnings = new ArrayList<>();
        reader.removeAllIIOReadWarningListeners();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        BufferedImage image = (tags.isFloating() ? unclampedReader() : reader).read(tags.index());
        if (warnings.stream().anyMatch(warning -> warning.contains("premature end"))) {
            throw new IIOException("it is truncated");
        }
        return image;
    }

    /** TwelveMonkeys clamps floating-point samples to [0, 1], which would wipe out counts. The JDK's reader does not. */
    private ImageReader unclampedReader() throws IOException {
        Iterator<ImageReader> readers = ImageIO.getImageReaders(new ByteArrayImageInputStream(bytes));
        while (readers.hasNext()) {
            ImageReader other = readers.next();
            if (other.getClass().getModule().equals(ImageIO.class.getModule())) {
                other.setInput(new ByteArrayImageInputStream(bytes));
                return other;
            }
        }
        throw badData(file, "a BigTIFF of floating-point numbers is not supported; save it as plain TIFF or .npy");
    }

    /** The decoders report damage with whichever exception they meet. */
    private static <T> T decoded(Path file, IOSupplier<T> decoding) {
        try {
            return decoding.get();
        } catch (InputException fault) {
            throw fault;
        } catch (IOException | RuntimeException damage) {
            String detail = damage instanceof IIOException ? " (" + damage.getMessage() + ")" : "";
            throw InputException.unreadable(
                    file,
                    new IOException(
                            "the image is damaged or in an unsupported format" + detail + "; save it as PNG", damage));
        }
    }
}

package org.meshc.runtime.lab;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.meshc.runtime.data.image.DecodedPicture;
import org.meshc.runtime.data.image.PictureFile;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.io.OutputFile;

/** An instrument's picture, row by row. The levels are the stored numbers themselves, with no gamma and no scaling. */
public record GreyPicture(int height, int width, double[] levels) {
    /** Reads a grey PNG, TIFF, JPEG or BMP of any depth, or a two-dimensional {@code .npy} array. */
    public static GreyPicture read(Path file) {
        if (InputFile.hasEnding(file, List.of(".npy"))) {
            NpyArray array = NpyReader.read(file);
            if (array.shape().size() != 2 || array.imaginary() != null) {
                throw unreadable(
                        file,
                        "an image is a real two-dimensional array, but this one's shape is " + array.describeShape());
            }
            return new GreyPicture(array.shape().get(0), array.shape().get(1), array.real());
        }
        return of(PictureFile.single(file), file);
    }

    /** The levels of a page, which must be grey. */
    public static GreyPicture of(DecodedPicture page, Path file) {
        if (page.coloured()) {
            throw unreadable(file, "it is in colour; save it in greyscale");
        }
        return new GreyPicture(page.height(), page.width(), page.levels());
    }

    private static InputException unreadable(Path file, String cause) {
        return InputException.unreadable(file, new IOException(cause));
    }

    /** Writes the levels as they are: in an 8-bit grey PNG if they have at most 8 bits, and else in a 16-bit one. */
    public void write(Path file, int bits) {
        BufferedImage image = new BufferedImage(
                width, height, bits <= Byte.SIZE ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_USHORT_GRAY);
        image.getRaster().setSamples(0, 0, width, height, 0, levels);
        OutputFile.write(file, bytes -> {
            try (MemoryCacheImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
                ImageIO.write(image, "png", stream);
            }
        });
    }

    public String size() {
        return width + " × " + height + " pixels";
    }
}

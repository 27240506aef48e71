package org.meshc.runtime.data;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Seed;

/**
 * Header recognition: a window slides over a stream of random bits, and its label is 1 where it holds the header.
 *
 * @param length the number of bits in the stream
 */
public record HeaderBits(List<Integer> header, int length) implements DataSource {
    public HeaderBits {
        header = List.copyOf(header);
    }

    @Override
    public Dataset load(Task task, Seed seed) {
        int width = header.size();
        int rows = length - width + 1;
        double[] bits = IntStream.range(0, length)
                .mapToDouble(bit -> seed.uniform(bit) < 0.5 ? 0 : 1)
                .toArray();
        double[] wanted = header.stream().mapToDouble(bit -> bit).toArray();
        Labels labels = Labels.binary(task, rows, row -> Arrays.equals(bits, row, row + width, wanted, 0, width));
        Features windows = Features.computed(rows, width, (row, into) -> System.arraycopy(bits, row, into, 0, width));
        List<String> names =
                IntStream.range(0, width).mapToObj(bit -> "bit " + bit).toList();
        String label = "header " + header.stream().map(String::valueOf).collect(Collectors.joining());
        return new Dataset(
                "a stream of " + length + " random bits", windows, names, labels, label, List.of(), new int[0]);
    }
}

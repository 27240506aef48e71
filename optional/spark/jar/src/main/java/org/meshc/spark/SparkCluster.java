package org.meshc.spark;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.SparkException;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.study.Cluster;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.task.Parallel;
import scala.Function1;
import scala.collection.Iterator;
import scala.reflect.ClassTag$;
import scala.runtime.BoxedUnit;

/** Runs each task as a partition of one Spark job. Spark sends the archive, and gives a lost executor's tasks to another. */
public final class SparkCluster implements Cluster {
    private static final String LOCALE = "spark.executorEnv.LC_ALL";

    /** A context that the process already has is used and left running. */
    @Override
    public <T extends Serializable> void run(Path archive, List<? extends Task<T>> tasks, Consumer<T> done) {
        boolean own = SparkEnv.get() == null;
        try {
            SparkContext spark = SparkContext.getOrCreate(configuration());
            try {
                run(spark, archive, tasks, done);
            } finally {
                if (own) {
                    spark.stop();
                }
            }
        } catch (SparkException failure) {
            if (failure.getCause() instanceof InputException fault) {
                throw fault;
            }
            throw new UsageException("Spark stopped, and the same command continues from the finished points: "
                    + String.valueOf(failure.getMessage()).lines().findFirst().orElse(""));
        }
    }

    private static SparkConf configuration() {
        // Results go to disk as they come, so their total size needs no limit.
        SparkConf configuration =
                new SparkConf().setIfMissing("spark.app.name", "meshc").setIfMissing("spark.driver.maxResultSize", "0");
        // Java encodes file names as the locale says, which is ASCII in the POSIX locale.
        return configuration.get(LOCALE, "").matches("|C|POSIX") ? configuration.set(LOCALE, "C.UTF-8") : configuration;
    }

    /** Tasks and results travel as bytes, since Kryo cannot serialise records. Scala declares none of its exceptions. */
    private static <T extends Serializable> void run(
            SparkContext spark, Path archive, List<? extends Task<T>> tasks, Consumer<T> done) throws SparkException {
        spark.addFile(archive.toUri().toString());
        JavaRDD<byte[]> partitions = JavaSparkContext.fromSparkContext(spark)
                .parallelize(tasks.stream().map(SerializationUtils::serialize).toList(), tasks.size());
        spark.runJob(
                partitions.rdd(),
                new OnExecutor(String.valueOf(archive.getFileName())),
                (Object partition, byte[] result) -> {
                    done.accept(SparkCluster.<T>deserialize(result));
                    return BoxedUnit.UNIT;
                },
                ClassTag$.MODULE$.<byte[]>apply(byte[].class));
    }

    /** Reads here, and not in a library of Spark's, so that the classes are looked up in meshc's jar. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T deserialize(byte[] bytes) {
        try (ObjectInputStream objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return (T) objects.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Unpacks once for each executor. Spark's own unpacking would stop the job at a name that the locale cannot encode. */
    private static synchronized Path unpacked(Path archive) throws IOException {
        Path inputs = Path.of(archive + "-unpacked");
        if (!Files.exists(inputs)) {
            Path partial = Files.createTempDirectory(archive.resolveSibling(""), "meshc-inputs-");
            try (ZipFile zip = new ZipFile(archive.toFile())) {
                // A replica lists each folder before its content.
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (entry.isDirectory()) {
                        Files.createDirectories(partial.resolve(entry.getName()));
                    } else {
                        Files.copy(zip.getInputStream(entry), partial.resolve(entry.getName()));
                    }
                }
                Files.move(partial, inputs);
            } finally {
                FileUtils.deleteQuietly(partial.toFile());
            }
        }
        return inputs;
    }

    /** Runs a partition's one task, on as many threads as Spark gave it cores. */
    private record OnExecutor(String archive) implements Function1<Iterator<byte[]>, byte[]>, Serializable {
        @Override
        @SuppressWarnings("deprecation") // Spark before 4.3 has only cpus().
        public byte[] apply(Iterator<byte[]> partition) {
            Task<?> task = deserialize(partition.next());
            return Parallel.limitedTo(TaskContext.get().cpus(), () -> {
                try {
                    return SerializationUtils.serialize(run(task));
                } catch (InvalidPathException failure) {
                    return SerializationUtils.serialize(task.declined("an executor's locale cannot encode the path "
                            + failure.getInput() + "; set " + LOCALE + " to a UTF-8 locale that it has"));
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            });
        }

        private Serializable run(Task<?> task) throws IOException {
            Path inputs =
                    unpacked(Path.of(SparkFiles.get(archive)).toAbsolutePath().normalize());
            Path scratch = Files.createTempDirectory(inputs.resolveSibling(""), "meshc-point-");
            try {
                return task.run(inputs, scratch);
            } finally {
                PathUtils.deleteDirectory(scratch);
            }
        }
    }
}

package org.meshc.compiler.elaborate;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.SyntaxTree;

/** What one elaboration keeps track of: its mistakes, the calls under way, and the work done so far. */
final class ElaborationState {
    final Program program;
    private final Log log;
    private final Deque<Span> calls = new ArrayDeque<>();
    private final Map<String, Integer> partNames = new HashMap<>();
    private final Set<Text> strings = new HashSet<>();
    private final Map<List<Object>, Value> remembered = new HashMap<>();
    private long steps;
    private int failures;
    private boolean abandoned;

    ElaborationState(Program program, Log log) {
        this.program = program;
        this.log = log;
    }

    /** Notes the strings that a built-in or a chip is given, since each may name a file that it reads. */
    void noteStrings(Collection<Located<Value>> arguments) {
        arguments.forEach(argument -> ListValue.flatten(argument.value(), value -> {
            if (value instanceof Text text) {
                strings.add(text);
            }
        }));
    }

    /** The program's own files, and all that it may read. */
    Set<Path> inputs() {
        Set<Path> paths = new HashSet<>();
        program.files().stream()
                .map(SyntaxTree::source)
                .filter(source -> !source.isLibrary())
                .forEach(source -> paths.add(Path.of(source.name())));
        strings.forEach(text -> text.asPath().ifPresent(paths::add));
        return Set.copyOf(paths);
    }

    /** Calls a built-in that reads a file only once for equal arguments. */
    Value once(Builtin builtin, Arguments arguments) {
        Map<String, Value> values = new HashMap<>();
        arguments.given().forEach((name, argument) -> values.put(name, argument.value()));
        return remembered.computeIfAbsent(
                List.of(builtin.name(), values), key -> builtin.body().apply(arguments));
    }

    /** Runs one step, and tells whether it got to its end. A mistake in it is reported. */
    boolean attempt(Runnable step) {
        if (abandoned) {
            failures++;
            return false;
        }
        try {
            step.run();
            return true;
        } catch (CompileError fault) {
            report(fault);
            return false;
        }
    }

    void report(CompileError fault) {
        failures++;
        fault.diagnostic().ifPresent(diagnostic -> {
            log.report(atTheUsersCall(diagnostic));
            abandoned |= log.isFull()
                    || diagnostic.code() == LanguageCode.TOO_LARGE
                    || diagnostic.code() == LanguageCode.ENDLESS_RECURSION;
        });
    }

    /** A mistake that shows within the library is in the arguments that the user gave it. */
    private Diagnostic atTheUsersCall(Diagnostic diagnostic) {
        Span span = diagnostic.location().span();
        Optional<Span> call = usersCall();
        if (span == null || call.isEmpty() || call.get().equals(span)) {
            return diagnostic;
        }
        if (span.source().isLibrary()) {
            Diagnostic moved = diagnostic.code().at(call.get(), diagnostic.message());
            return moved.withHelp("check these arguments").withNote(span, "they fail here");
        }
        boolean withinCall =
                span.source().equals(call.get().source()) && call.get().touches(span.start());
        return withinCall ? diagnostic : diagnostic.withNote(call.get(), "in this call");
    }

    /** Grows with each mistake, new or not. */
    int failures() {
        return failures;
    }

    void spend(long work, Span span) {
        steps += work;
        Limits.check((double) steps, Limits.STEPS, "evaluation steps", span);
    }

    /** Runs the body of a call. If anything in it fails, so does the call. */
    Value within(Span call, String callee, Supplier<Value> body) {
        if (calls.size() >= Limits.RECURSION) {
            String message = String.format(
                    Locale.ROOT, "`%s` includes itself more than %,d calls deep", callee, Limits.RECURSION);
            String help = "put this call under an `if` that ends the recursion";
            throw new CompileError(LanguageCode.ENDLESS_RECURSION, call, message, help);
        }
        int before = failures;
        calls.push(call);
        try {
            Value result = body.get();
            if (failures == before) {
                return result;
            }
        } catch (CompileError fault) {
            report(fault);
        } finally {
            calls.pop();
        }
        throw CompileError.reported();
    }

    /** Numbers the second and later parts that would have the same name. */
    String uniqueName(String name) {
        int count = partNames.merge(name, 1, Integer::sum);
        return count == 1 ? name : name + "#" + count;
    }

    /** For a place within the library, the user's call that led there. */
    Span inTheUsersText(Span span) {
        return span.source().isLibrary() ? usersCall().orElse(span) : span;
    }

    private Optional<Span> usersCall() {
        return calls.stream().filter(each -> !each.source().isLibrary()).findFirst();
    }
}

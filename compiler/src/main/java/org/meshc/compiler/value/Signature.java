package org.meshc.compiler.value;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.source.Spelling;

/** The parameters of anything that takes arguments, and the rules for matching arguments to them. */
public record Signature(String name, List<Parameter<?>> parameters) {
    /** An evaluated argument, by position if it has no name. */
    public record Argument(@Nullable Located<String> name, Located<Value> value) {}

    /** Matches and checks the arguments. Each fault goes to the sink, and then the call is abandoned. */
    public Arguments bind(List<Argument> arguments, Span span, Consumer<CompileError> faults) {
        Map<String, Located<Value>> given = match(arguments, faults);
        for (Parameter<?> parameter : parameters) {
            if (parameter.required() && !given.containsKey(parameter.name())) {
                String what =
                        parameter.help().isEmpty() ? "it takes " + this : parameter.name() + ": " + parameter.help();
                throw new CompileError(
                        LanguageCode.BAD_ARGUMENTS, span, "`" + name + "` needs `" + parameter.name() + "`", what);
            }
        }
        return new Arguments(given, span);
    }

    /** The same, by parameter name, without asking for those that are missing. */
    public Map<String, Located<Value>> match(List<Argument> arguments, Consumer<CompileError> faults) {
        Map<String, Located<Value>> given = new HashMap<>();
        boolean failed = false;
        boolean named = false;
        for (int position = 0; position < arguments.size(); position++) {
            Located<String> key = arguments.get(position).name();
            Located<Value> value = arguments.get(position).value();
            try {
                Parameter<?> parameter = key != null ? byName(key) : byPosition(position, named, value.span());
                if (given.put(parameter.name(), value) != null) {
                    String message = "`" + parameter.name() + "` is given twice";
                    String help = "remove one";
                    throw new CompileError(
                            LanguageCode.BAD_ARGUMENTS, key != null ? key.span() : value.span(), message, help);
                }
                parameter.type().convert(value.value(), value.span());
            } catch (CompileError fault) {
                faults.accept(fault);
                failed = true;
            }
            named |= key != null;
        }
        if (failed) {
            throw CompileError.reported();
        }
        return given;
    }

    private Parameter<?> byName(Located<String> wanted) {
        for (Parameter<?> parameter : parameters) {
            if (parameter.name().equals(wanted.value())) {
                return parameter;
            }
        }
        List<String> names = parameters.stream().map(Parameter::name).toList();
        String message = "`" + name + "` takes no `" + wanted.value() + "`";
        String help = Spelling.hint(
                wanted.value(), names, "it takes " + (names.isEmpty() ? "nothing" : String.join(", ", names)));
        throw new CompileError(LanguageCode.BAD_ARGUMENTS, wanted.span(), message, help);
    }

    private Parameter<?> byPosition(int position, boolean afterNamed, Span span) {
        if (afterNamed) {
            String message = "a positional argument follows a named argument";
            throw new CompileError(
                    LanguageCode.BAD_ARGUMENTS, span, message, "name it too, or move it before the named arguments");
        }
        if (position >= parameters.size()) {
            String message = "too many arguments for `" + name + "`";
            throw position > parameters.size()
                    ? CompileError.reported()
                    : new CompileError(LanguageCode.BAD_ARGUMENTS, span, message, "it takes " + this);
        }
        return parameters.get(position);
    }

    @Override
    public String toString() {
        return parameters.stream().map(Parameter::toString).collect(Collectors.joining(", ", name + "(", ")"));
    }
}

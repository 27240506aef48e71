package org.meshc.cli.command;

import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.cli.Option;
import org.meshc.cli.editor.MeshServer;
import org.meshc.cli.serve.Server;
import org.meshc.cli.shell.Command;
import org.meshc.cli.shell.CommonOptions;
import org.meshc.cli.shell.Invocation;
import org.meshc.compiler.Catalogue;
import org.meshc.engine.Engine;
import org.meshc.engine.Result;
import org.meshc.engine.option.UsageException;
import org.meshc.grammar.source.Code;
import org.meshc.grammar.source.Spelling;

/** Every command. Those with options of their own have a class each. */
public final class Commands {
    /** In the order of the help. The first is the one without a name. */
    public static final List<Command> ALL = List.of(
            ofProgram(
                    "",
                    "Check, compile, simulate, train and report",
                    CommonOptions.SIMULATION,
                    (engine, line) -> engine.run(line.request(), line.simulation(), line.outputFolder())),
            ofProgram(
                    "check",
                    "Report errors, resonances and the loss budget; write nothing",
                    List.of(),
                    (engine, line) -> engine.check(line.request())),
            ofProgram(
                    "compile",
                    "Write the phase map and the transfer model",
                    List.of(),
                    (engine, line) -> engine.compile(line.request(), line.outputFolder())),
            ofProgram(
                    "simulate",
                    "Write spectra, waveforms, or the readings for rows of inputs",
                    CommonOptions.SIMULATION,
                    (engine, line) -> engine.simulate(line.request(), line.simulation(), line.outputFolder())),
            ofProgram(
                    "train",
                    "Run the experiments, and save their models",
                    List.of(),
                    (engine, line) -> engine.train(line.request(), line.outputFolder())),
            PredictCommand.COMMAND,
            ExportCommand.COMMAND,
            CalibrateCommand.COMMAND,
            InitCommand.COMMAND,
            FormatCommand.COMMAND,
            new Command(
                    "explain", "[CODE]", "Explain a diagnostic code, or list them all", List.of(), Commands::explain),
            new Command(
                    "lsp",
                    "",
                    "Run the language server over standard input and output",
                    List.of(CommonOptions.flag("stdio", "Ignored; some editors pass it")),
                    line -> MeshServer.serve(System.in, line.streams().out())),
            new Command(
                    "serve",
                    "",
                    "Serve the Python package over standard input and output",
                    List.of(),
                    line -> Server.serve(System.in, line.streams().out())),
            new Command(
                    "completion",
                    "SHELL",
                    "Print the completion script for bash, zsh or fish",
                    List.of(),
                    Commands::complete));

    private Commands() {}

    private static Command ofProgram(
            String name, String summary, List<Option> own, BiFunction<Engine, Invocation, Result> request) {
        return new Command(
                name,
                "FILE",
                summary,
                CommonOptions.forProgram(own),
                line -> line.ask(engine -> request.apply(engine, line)));
    }

    private static void explain(Invocation invocation) {
        List<String> ids = Catalogue.CODES.stream().map(Code::id).sorted().toList();
        if (invocation.operands().isEmpty()) {
            invocation.say(String.join("\n", ids));
            return;
        }
        String id = invocation.operands().get(0);
        Code code = Catalogue.find(id)
                .orElseThrow(() -> new UsageException(
                        "there is no code `" + id + "`; " + Spelling.hint(id, ids, "`meshc explain` lists them")));
        invocation.say(code.severity().label() + "[" + id + "]\n\n" + code.explanation());
    }

    private static void complete(Invocation invocation) {
        ShellCompletion completion = new ShellCompletion(ALL);
        String shell = invocation.operands().get(0);
        invocation.say(
                switch (shell) {
                    case "bash" -> completion.bash();
                    case "zsh" -> "autoload -U +X bashcompinit && bashcompinit\n" + completion.bash();
                    case "fish" -> completion.fish();
                    default ->
                        throw new UsageException(
                                "there is no completion for `" + shell + "`; choose bash, zsh or fish");
                });
    }
}

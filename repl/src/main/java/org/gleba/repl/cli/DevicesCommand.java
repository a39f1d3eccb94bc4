package org.gleba.repl.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import picocli.CommandLine.Command;

@Command(name = DevicesCommand.NAME, description = "List the devices.")
final class DevicesCommand implements Action {
    static final String NAME = "devices";

    private final GlebaCommand root;

    DevicesCommand(GlebaCommand root) {
        this.root = root;
    }

    @Override
    public int run() {
        Terminal terminal = root.terminal;
        try (Context context = Contexts.builder(terminal, root.options()).build()) {
            String chosen = "";
            String trouble = null;
            try {
                chosen = context.eval(Scripts.LANGUAGE, "device().id").asString();
            } catch (RuntimeException failure) {
                trouble = Reports.brief(failure, terminal);
            }
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("ID", "NAME", "MEMORY", ""));
            for (Value device : devices(context)) {
                String id = device.getMember("id").asString();
                double gibibytes = device.getMember("memory").asLong() / (double) (1 << 30);
                rows.add(List.of(
                        id,
                        device.getMember("name").asString(),
                        String.format(Locale.ROOT, "%.1f GiB", gibibytes),
                        id.equals(chosen) ? "default" : ""));
            }
            terminal.print(Table.of(rows));
            if (trouble != null) {
                throw new Refusal(Status.FAILURE, Reports.placeless(trouble, null));
            }
            return Status.SUCCESS;
        }
    }

    static List<Value> devices(Context context) {
        return List.of(context.eval(Scripts.LANGUAGE, "devices()").as(Value[].class));
    }
}

package dev.cordon.platform.task;

import dev.cordon.platform.document.InputError;
import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.schemas.avro.TaskService;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a task's {@code services}, and the names of images. */
public final class ServiceReader {
  private static final int MAX_SERVICES = 16;
  private static final Pattern IMAGE = Pattern.compile("[a-z0-9][A-Za-z0-9._:/@-]{0,254}");

  private ServiceReader() {}

  /** An image's reference, which cannot be taken for an option. */
  public static String image(Value value) {
    if (!IMAGE.matcher(value.text()).matches()) {
      throw value.error(
          InputError.quote(value.text()) + " is no image's name; write one such as node:22");
    }
    return value.text();
  }

  public static int port(Value value) {
    if (value.integer() < 1 || value.integer() > 65535) {
      throw value.error(value.label() + " must be a port, from 1 to 65535");
    }
    return value.integer();
  }

  static List<TaskService> services(List<Value> items) {
    Set<String> names = new HashSet<>();
    Set<Integer> ports = new HashSet<>();
    List<TaskService> services = new ArrayList<>();
    for (Value item : items) {
      TaskService service = service(item);
      if (!names.add(service.getName()) || !service.getPort().map(ports::add).orElse(true)) {
        throw item.error("two services have the same name or port; give each its own");
      }
      if (names.size() > MAX_SERVICES) {
        throw item.error("a task has at most " + MAX_SERVICES + " services");
      }
      services.add(service);
    }
    return services;
  }

  private static TaskService service(Value item) {
    Mapping fields = item.mapping("name", "command", "port", "image");
    if (fields.get("command").isPresent() == fields.get("image").isPresent()) {
      throw item.error("a service has either 'command' or 'image'");
    }
    if (fields.get("image").isPresent() && port(fields.require("port")) < 1024) {
      throw fields
          .require("port")
          .error("an image runs without privileges, so its 'port' is 1024 or above");
    }
    return TaskService.newBuilder()
        .setName(TaskReader.name(fields.require("name")))
        .setCommand(fields.get("command").map(TaskReader::command).orElse(null))
        .setImage(fields.get("image").map(ServiceReader::image).orElse(null))
        .setPort(fields.get("port").map(ServiceReader::port).orElse(null))
        .build();
  }
}

package dev.cordon.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.cordon.platform.http.NodeRoutes;
import dev.cordon.platform.identity.RouteTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.web.bind.annotation.RequestMapping;

/** The table of rights and the controllers agree on what routes there are. */
class RouteTableTest {
  @Test
  void everyRouteHasALineAndEveryLineARoute() {
    List<String> unlisted = new ArrayList<>();
    Set<RouteTable.Route> unused = new HashSet<>(RouteTable.all());
    for (JavaClass type : ArchitectureTest.CORDON) {
      if (!type.isMetaAnnotatedWith("org.springframework.stereotype.Controller")
          || type.isAssignableTo(NodeRoutes.class)) {
        continue;
      }
      RequestMapping shared =
          AnnotatedElementUtils.findMergedAnnotation(type.reflect(), RequestMapping.class);
      for (java.lang.reflect.Method handler : type.reflect().getDeclaredMethods()) {
        RequestMapping own =
            AnnotatedElementUtils.findMergedAnnotation(handler, RequestMapping.class);
        for (String route : own == null ? List.<String>of() : routes(shared, own)) {
          RouteTable.find(route.split(" ", 2)[0], route.split(" ", 2)[1])
              .ifPresentOrElse(unused::remove, () -> unlisted.add(route));
        }
      }
    }

    assertThat(unlisted).as("routes with no line in RouteTable").isEmpty();
    assertThat(unused).as("lines with no route").isEmpty();
  }

  private static List<String> routes(RequestMapping shared, RequestMapping own) {
    List<String> routes = new ArrayList<>();
    for (Object method : own.method().length == 0 ? List.of("ANY") : List.of(own.method())) {
      for (String prefix : paths(shared)) {
        paths(own).forEach(path -> routes.add(method + " " + prefix + path));
      }
    }
    return routes;
  }

  private static List<String> paths(RequestMapping mapping) {
    return mapping == null || mapping.path().length == 0 ? List.of("") : List.of(mapping.path());
  }
}

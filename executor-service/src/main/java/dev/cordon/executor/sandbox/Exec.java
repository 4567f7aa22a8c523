package dev.cordon.executor.sandbox;

import java.util.List;

/**
 * A program that a command starts. Every text is the sandbox's, and may hold anything.
 *
 * @param parent the nearest ancestor that started a program of its own, or 1 for an orphan
 * @param path the program as its caller named it
 * @param file the same as an absolute path, with every link followed
 * @param arguments its words, the name that it is given first
 * @param truncated whether the words were cut short: at 128 KB in a question, at 4 KB in a report
 */
public record Exec(
    int pid,
    int parent,
    String path,
    String file,
    String cwd,
    List<String> arguments,
    boolean truncated) {
  public Exec {
    arguments = List.copyOf(arguments);
  }
}

package dev.cordon.standalone.registry;

import dev.cordon.platform.door.Principals;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/**
 * Who can log in to the registry.
 *
 * @param passwords whether a login and a password go together
 * @param admin the one login that may do everything
 * @param principals says, as it is now, which topics an outsider writes
 */
public record Accounts(
    BiPredicate<String, String> passwords, String admin, Supplier<Principals> principals) {}

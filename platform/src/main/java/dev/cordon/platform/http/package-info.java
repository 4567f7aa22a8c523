/**
 * What every service's routes share: the token check, problem documents, bounded bodies and pages.
 * It uses Spring MVC.
 */
@NullMarked
package dev.cordon.platform.http;

import org.jspecify.annotations.NullMarked;

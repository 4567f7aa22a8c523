/** The routes of the web pages. They use Spring MVC. */
@NullMarked
package dev.cordon.review.http.pages;

import org.jspecify.annotations.NullMarked;

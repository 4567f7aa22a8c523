/** Takes what a node's report names out of that node's staging, before the report counts. */
@NullMarked
package dev.cordon.gateway.staging;

import org.jspecify.annotations.NullMarked;

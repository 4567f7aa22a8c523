/** Objects under one prefix of an S3 bucket. Only this package touches the AWS SDK. */
@NullMarked
package dev.cordon.platform.blob.s3;

import org.jspecify.annotations.NullMarked;

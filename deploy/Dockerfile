# One target for each service, and one for the command. The context is what deploy/stage writes:
#
#   docker build --target gateway -t localhost/cordon-gateway target/stage
#
# BASE needs Java 17 or later and Bash. For a node it also needs git and bubblewrap, or apt.
ARG BASE=eclipse-temurin:17-jre-noble

FROM ${BASE} AS base
RUN echo 'cordon:x:10001:10001::/var/lib/cordon:/bin/false' >>/etc/passwd \
    && echo 'cordon:x:10001:' >>/etc/group \
    && mkdir -p /var/lib/cordon && chown 10001:10001 /var/lib/cordon && chmod 700 /var/lib/cordon
ENV CORDON_HOME=/var/lib/cordon
WORKDIR /var/lib/cordon

FROM base AS cli
COPY bin/cordon /opt/cordon/bin/
COPY jars /opt/cordon/jars
# A container would be gone before its class archives were of use.
ENV CORDON_CACHE=
USER 10001:10001
ENTRYPOINT ["/opt/cordon/bin/cordon"]

FROM base AS service
COPY lib/common /opt/cordon/lib/common
COPY bin/cordon-service /opt/cordon/bin/
# No port opens until the process has read the log.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10m CMD ["/opt/cordon/bin/cordon-service", "--ready"]

# A sandbox sees this image's /usr, so add the toolchains that tasks need in an image made FROM it.
FROM service AS node
RUN command -v git && command -v bwrap || { apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap ca-certificates git \
    && rm -rf /var/lib/apt/lists; }

FROM service AS gateway
COPY lib/gateway /opt/cordon/lib/gateway
ENV CORDON_SERVICE=gateway
USER 10001:10001
ENTRYPOINT ["/opt/cordon/bin/cordon-service", "gateway"]

FROM service AS policy
COPY lib/policy /opt/cordon/lib/policy
ENV CORDON_SERVICE=policy
USER 10001:10001
ENTRYPOINT ["/opt/cordon/bin/cordon-service", "policy"]

FROM service AS evidence
COPY lib/evidence /opt/cordon/lib/evidence
ENV CORDON_SERVICE=evidence
USER 10001:10001
ENTRYPOINT ["/opt/cordon/bin/cordon-service", "evidence"]

FROM service AS review
COPY lib/review /opt/cordon/lib/review
ENV CORDON_SERVICE=review
USER 10001:10001
ENTRYPOINT ["/opt/cordon/bin/cordon-service", "review"]

FROM node AS workspace
COPY lib/workspace /opt/cordon/lib/workspace
ENV CORDON_SERVICE=workspace
USER 10001:10001
ENTRYPOINT ["/opt/cordon/bin/cordon-service", "workspace"]

# It needs no capability, but bubblewrap makes user namespaces and mounts a /proc, which a container
# may do only with --security-opt seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.
FROM node AS executor
COPY lib/executor /opt/cordon/lib/executor
ENV CORDON_SERVICE=executor
USER 10001:10001
ENTRYPOINT ["/opt/cordon/bin/cordon-service", "executor"]

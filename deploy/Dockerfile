# Both images, built from the root of the checkout:
#
#   docker build -f deploy/Dockerfile --target create -t linkshard-create:0.1.0 .
#   docker build -f deploy/Dockerfile --target redirect -t linkshard-redirect:0.1.0 .

FROM --platform=$BUILDPLATFORM maven:3.9.11-eclipse-temurin-25 AS build
# The build fetches its data sets, such as the countries of addresses, with npm.
RUN apt-get update && apt-get install --yes --no-install-recommends npm
WORKDIR /source
COPY . .
# Our own jars go apart from the libraries, so that a release changes only a small layer.
RUN --mount=type=cache,target=/root/.m2 \
    mvn --batch-mode --no-transfer-progress -Dquick -Dmaven.test.skip package \
        --projects link-create-service,link-redirect-service --also-make \
    && for service in create redirect; do \
         target=link-$service-service/target \
         && mkdir -p /layers/$service/own/lib \
         && mv $target/link-$service-service.jar /layers/$service/own/ \
         && mv $target/lib/link-*.jar /layers/$service/own/lib/ \
         && mv $target/lib /layers/$service/lib \
         || exit; \
       done

FROM eclipse-temurin:25.0.1_8-jre-noble AS runtime
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin linkshard \
    && install --directory --owner linkshard /spool
WORKDIR /app
COPY --chmod=755 deploy/healthcheck /usr/local/bin/healthcheck
HEALTHCHECK --interval=5s --timeout=5s --start-period=5m CMD ["healthcheck"]

FROM runtime AS create
COPY --from=build /layers/create/lib lib
COPY --from=build /layers/create/own .
ENV LINK_PORT=8081 LINK_MANAGEMENT_PORT=9081
EXPOSE 8081 9081
USER 10001
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-XX:InitialRAMPercentage=40", "-XX:MaxHeapFreeRatio=100", \
            "-XX:InitiatingHeapOccupancyPercent=75", "-XX:-G1UseAdaptiveIHOP", \
            "-XX:+ExitOnOutOfMemoryError", "--enable-native-access=ALL-UNNAMED", \
            "--sun-misc-unsafe-memory-access=allow", "-jar", "link-create-service.jar"]

FROM runtime AS redirect
COPY --from=build /layers/redirect/lib lib
COPY --from=build /layers/redirect/own .
# A training start, which ends before the service listens, fills the AOT cache with loaded and linked classes.
# Its settings only have to be well formed. The cache takes no machine code, which could need the builder's processor.
RUN ["java", "-Xmx512m", "-XX:AOTCacheOutput=redirect.aot", "-XX:+UnlockDiagnosticVMOptions", \
     "-XX:-AOTAdapterCaching", "-XX:-AOTStubCaching", "--enable-native-access=ALL-UNNAMED", \
     "--sun-misc-unsafe-memory-access=allow", "-Dspring.context.exit=onRefresh", "-jar", "link-redirect-service.jar", \
     "--link.internal.secret=used-for-nothing-but-this-training-start", "--link.spool.dir=/tmp/training", \
     "--link.create.url=http://localhost:8081", "--link.redis.url=redis://localhost:6379", \
     "--link.kafka.bootstrap-servers=localhost:9092"]
ENV LINK_PORT=8080 LINK_MANAGEMENT_PORT=9080 LINK_SPOOL_DIR=/spool
EXPOSE 8080 9080
USER 10001
# Half for the heap: Netty's buffers and the cache are outside it.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "--enable-native-access=ALL-UNNAMED", \
            "--sun-misc-unsafe-memory-access=allow", "-XX:AOTCache=redirect.aot", "-jar", "link-redirect-service.jar"]

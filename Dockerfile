# The full image has the compiler that nodejieba needs where it finds no prebuilt binary.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --omit=peer --ignore-scripts && rm -rf .next/cache

FROM node:22-bookworm-slim
# Postgres serves when DATABASE_URL is unset. Chromium renders pages that are made by scripts.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates chromium postgresql-15 tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data \
  && ln -s /app/dist/lib/cli/main.js /usr/local/bin/lanshan
COPY --from=build /app /app
USER node
WORKDIR /data
ENV LANSHAN_DATA=/data HOST=0.0.0.0 PORT=3000
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["tini", "--", "lanshan"]
CMD ["start"]

# The package is packed and installed as it would be on any server, and only the result is kept.
FROM node:24-slim AS install
WORKDIR /source
COPY . .
RUN npm pack
# On Node 24, SQLite and the PDF typesetter come built, so no package needs its install script.
RUN npm install --prefix /opt/parapet --ignore-scripts --no-audit --no-fund ./parapet-*.tgz

FROM node:24-slim
COPY --from=install /opt/parapet /opt/parapet
ENV PATH=/opt/parapet/node_modules/.bin:$PATH \
    PARAPET_HOST=0.0.0.0 \
    PARAPET_DATA_DIR=/data \
    PORT=3000
RUN install -d -m 700 -o node -g node /data
VOLUME /data
WORKDIR /data
# The image's user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 3000

# The first start after an upgrade migrates the database before it answers.
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((response) => process.exit(response.ok ? 0 : 1))"]

# With no shell in between, SIGTERM reaches the server, which finishes its work and exits with 0.
ENTRYPOINT ["parapet"]
CMD ["serve"]

FROM docker.io/library/golang:1.26 AS build
ARG VERSION=devel
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags="-s -w -X main.version=$VERSION" -o /bootstrap-render ./cmd/bootstrap-render

# The image has no oc or kubectl, so it cannot reach a live cluster.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /bootstrap-render /usr/bin/bootstrap-render
COPY LICENSE /licenses/LICENSE
ENTRYPOINT ["/usr/bin/bootstrap-render"]

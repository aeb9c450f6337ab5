FROM --platform=$BUILDPLATFORM golang:1.26 AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-pip
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
RUN bash -c 'source .ci/release && fetch_pdfium_licences /tmp/pdfium && build "linux/$TARGETARCH" /opt/bridle /tmp/pdfium'
RUN mkdir /data && cp -R examples/refunds /data/shop

# It has certificate authorities and time zones, and no shell.
FROM gcr.io/distroless/static-debian13:nonroot
COPY --from=build /opt/bridle /opt/bridle
COPY --from=build --chown=65532:65532 /data /data
ENV PATH=/opt/bridle:$PATH
WORKDIR /data
EXPOSE 8420
ENTRYPOINT ["bridle"]

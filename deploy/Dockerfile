# From the project's folder: docker build -f deploy/Dockerfile .
ARG BASE=debian:bookworm-slim
FROM $BASE

RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates python3-venv \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --home-dir /data sevens \
 && install -d -o sevens -g sevens -m 0700 /data /backups

COPY . /source
RUN python3 -m venv /opt/sevens \
 && /opt/sevens/bin/pip install --no-cache-dir -c /source/constraints.txt /source \
 && rm -rf /source

# Hard is compiled once for each version, into the volume. NumPy would start a thread for each of
# the host's processors, however few the container may use.
ENV PATH=/opt/sevens/bin:/usr/bin:/bin \
    SEVENS_DATA_DIR=/data \
    SEVENS_BACKUP_DIR=/backups \
    NUMBA_CACHE_DIR=/data/compiled \
    OPENBLAS_NUM_THREADS=1
USER sevens
WORKDIR /data
EXPOSE 8000
CMD ["sevens", "--host", "0.0.0.0"]

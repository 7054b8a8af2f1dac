global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  # A service's name resolves to every replica of it.
  - job_name: qorgan
    dns_sd_configs:
      - names: [gateway, match, timer, lexicon, matchmaking, rating, players, bot, analytics]
        type: A
        port: 9100
        refresh_interval: 15s
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: service}

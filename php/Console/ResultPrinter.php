<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Console;

use Fujin\Shuttle\Reindex\ReindexOptions;
use Fujin\Shuttle\Run\LogEntry;
use Fujin\Shuttle\Run\LogLevel;
use Fujin\Shuttle\Run\RunOptions;
use Fujin\Shuttle\Run\RunResult;
use Fujin\Shuttle\Run\RunStatus;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;

/** Standard output gets the summary or the JSON object; standard error gets everything else. */
final readonly class ResultPrinter
{
    private const LINES_A_LEVEL = 20;

    private PlainText $out;

    private PlainText $errors;

    private bool $asJson;

    public function __construct(InputInterface $input, OutputInterface $output)
    {
        $this->out = new PlainText($output);
        $this->errors = PlainText::errorsOf($output);
        // Not getOption(), which knows nothing where parsing failed.
        $this->asJson = $input->hasParameterOption('--json', onlyParams: true);
    }

    /** Standard error if the data goes to standard output. Reads the raw input, in case that parsing failed. */
    public static function besideData(InputInterface $input, OutputInterface $output): OutputInterface
    {
        $words = $input instanceof \Stringable
            ? str_getcsv((string) $input, separator: ' ', enclosure: "'", escape: '')
            : [];

        return array_intersect(RunOptions::STANDARD_OUTPUT_NAMES, $words) !== []
            ? PlainText::errorsOf($output)->output
            : $output;
    }

    public function printFailure(\Throwable $failure): void
    {
        $this->print(RunResult::of($failure), null, new BoundedLog());
    }

    /** @param RunOptions|ReindexOptions|null $options null if the run did not get as far as starting */
    public function print(RunResult $result, RunOptions|ReindexOptions|null $options, BoundedLog $log): void
    {
        $counts = $result->report->counts;
        // A run that failed as a whole has no report, only its log.
        $rowErrors = $result->report->errors === [] ? $log->of(LogLevel::Error) : $result->report->errors;
        $this->printEntries('notice', $log->of(LogLevel::Info), total: 0);
        $this->printEntries('warning', $log->of(LogLevel::Warning), $counts->warnings);
        $this->printEntries('error', $rowErrors, $counts->failed);
        $this->printStages($result);

        $summary = match (true) {
            $result->job?->undoes !== null => new UndoSummary($result),
            $options instanceof ReindexOptions => new ReindexSummary($result, $options),
            $options instanceof RunOptions && $options->export !== null => new ExportSummary($result, $options->file),
            default => new ImportSummary($result, $options),
        };
        if ($this->asJson) {
            $this->out->lineEvenIfQuiet(JsonResult::encode(
                $result,
                $options instanceof RunOptions ? $options : null,
                $rowErrors,
                $log,
            ));
        }
        if (!$this->asJson) {
            $lines = $result->status === RunStatus::NoNewFile ? ['No new file'] : $summary->lines();
            array_map($this->out->line(...), [...$lines, ...JobSummary::lines($result)]);
        }

        if ($result->status !== RunStatus::Finished && $result->status !== RunStatus::NoNewFile) {
            $this->errors->lineEvenIfQuiet($summary->problem());
        }
    }

    /** @param list<LogEntry> $entries */
    private function printEntries(string $label, array $entries, int $total): void
    {
        $shown = array_slice($entries, offset: 0, length: self::LINES_A_LEVEL);
        foreach ($shown as $entry) {
            $this->errors->line("{$label}: {$entry->message}");
        }
        $more = max($total, count($entries)) - count($shown);
        if ($more > 0) {
            $this->errors->line("{$label}: ... and {$more} more");
        }
    }

    private function printStages(RunResult $result): void
    {
        // Symfony's Dotenv fills $_SERVER, not the process environment.
        if (($_SERVER['FUJIN_PROF'] ?? getenv('FUJIN_PROF')) !== '1') {
            return;
        }
        foreach ($result->stages() as $stage => $seconds) {
            $this->errors->lineEvenIfQuiet(sprintf('FUJIN_PROF %-12s %8.3f s', $stage, $seconds));
        }
    }
}

<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Engine;

use Fujin\Shuttle\Event\IdsChanged;
use Fujin\Shuttle\Extension\Backend;
use Fujin\Shuttle\Extension\Batch;
use Fujin\Shuttle\Extension\Claim;
use Fujin\Shuttle\Extension\Plugins;
use Fujin\Shuttle\Extension\PluginType;
use Fujin\Shuttle\Extension\RequestHandler;
use Fujin\Shuttle\Extension\Row;
use Fujin\Shuttle\Feed\Deletion;
use Fujin\Shuttle\Media\Delivery;
use Fujin\Shuttle\Media\MediaDesk;
use Fujin\Shuttle\Native\Run;
use Fujin\Shuttle\Run\RunOptions;

/**
 * PHP's side of one run: answers the questions of docs/engine-interface.md, and passes changed ids on.
 *
 * @psalm-import-type Node from Condition
 * @psalm-type Question = array{id: int, kind: string, ...}
 * @psalm-type Claims = array{items: list<array{row: int, productNumber: string, productId: ?string, parentNumber: ?string, parentId: ?string, cells: array<string, string>}>, ...}
 * @psalm-type Rules = array{items: list<array{conditions: list<Node>}>, ...}
 * @psalm-type Rows = array{planning: bool, rows: list<array{row: int, values: array<string, ?scalar>}>, ...}
 * @psalm-type Page = array{after: ?scalar, limit: int, ...}
 */
final readonly class Host
{
    private RunOptions $options;

    private Backend $backend;

    public function __construct(
        private Plugins $plugins,
        private ?PluginType $type,
        private Request $request,
        private MediaDesk $media,
        private Deletion $deletion,
        private ?string $lockName,
    ) {
        $this->options = $request->options;
        $this->backend = new Backend($request);
    }

    /** @return array<string, mixed> the parts of the request that say what the engine shall ask and tell */
    public function toRequest(): array
    {
        $imports = $this->options->export === null;
        $files = $this->request->workplace->varPath('');

        return [
            'host' => [
                'ownership' => $imports && $this->plugins->guard->appliesTo($this->options),
                'ruleConditions' => $imports && $this->plugins->conditions !== null,
                'changedIds' => $imports && $this->plugins->listeners->awaits(IdsChanged::class),
            ],
            ...($this->lockName === null ? [] : ['media' => ['files' => $files, 'owner' => $this->lockName]]),
            ...($this->type === null ? [] : ['pluginType' => ['fields' => $this->type->fields()]]),
        ];
    }

    /** @param array<string, list<string>> $ids by table */
    public function changed(array $ids): void
    {
        if ($ids !== []) {
            $this->plugins->listeners->tell(new IdsChanged($this->options, $ids));
        }
    }

    /** @param list<Question> $questions */
    public function answerAll(array $questions, Run $run): void
    {
        foreach ($questions as $question) {
            $run->answer($question['id'], $this->answer($question));
        }
    }

    /** @param Question $question */
    private function answer(array $question): string
    {
        $answer = match ($question['kind']) {
            'ownership' => $this->ownership($question),
            'ruleConditions' => $this->ruleConditions($question),
            'compare' => $this->compare($question),
            'page' => $this->page($question),
            'mediaFolder' => $this->media->folder(),
            'storeMedia' => $this->media->store(Delivery::of($question)),
            'deleteProducts' => $this->deletion->answer($question),
            default => throw new \LogicException("The engine asks an unknown question: {$question['kind']}"),
        };

        return json_encode($answer, JSON_THROW_ON_ERROR | JSON_PRESERVE_ZERO_FRACTION);
    }

    /**
     * @param array<array-key, mixed> $question
     * @return list<?string>
     */
    private function ownership(array $question): array
    {
        /** @var Claims $question */
        $claims = array_map(
            static fn(array $item): Claim => new Claim(
                $item['row'],
                $item['productNumber'],
                $item['productId'],
                $item['parentNumber'],
                $item['parentId'],
                $item['cells'],
            ),
            $question['items'],
        );
        $refusals = $this->plugins->guard->refusals($this->options, $claims);
        // A guard that keys its refusals by row or number would otherwise allow everything.
        if (array_diff_key($refusals, $claims) !== []) {
            throw new \LogicException('The ownership guard must key its refusals as the claims are keyed');
        }

        return array_map(static fn(int $position): ?string => $refusals[$position] ?? null, array_keys($claims));
    }

    /**
     * @param array<array-key, mixed> $question
     * @return list<?string>
     */
    private function ruleConditions(array $question): array
    {
        /** @var Rules $question */
        $rules = array_column($question['items'], 'conditions');
        $check = $this->plugins->conditions;

        return array_map(static fn(array $nodes): ?string => Condition::refusalOf($nodes, $check), $rules);
    }

    /**
     * @param array<array-key, mixed> $question
     * @return array<string, mixed>
     */
    private function compare(array $question): array
    {
        /** @var Rows $question */
        $rows = array_map(static fn(array $row): Row => new Row($row['row'], $row['values']), $question['rows']);
        $batch = new Batch($rows, $question['planning']);
        $this->handler()->compare($batch, $this->backend);

        return $batch->toAnswer();
    }

    /**
     * @param array<array-key, mixed> $question
     * @return list<array<string, ?scalar>>
     */
    private function page(array $question): array
    {
        /** @var Page $question */
        $after = $question['after'] === null ? null : (string) $question['after'];

        return $this->handler()->page($after, $question['limit'], $this->backend);
    }

    private function handler(): RequestHandler
    {
        return $this->type->handler ?? throw new \LogicException('The engine asks for a handler of its own data type');
    }
}
